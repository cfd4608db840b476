Set Warnings "-ambiguous-paths".
From Coq Require Import Reals Lra Lia Psatz Classical.
From Coquelicot Require Import Coquelicot.
From Flocq Require Import Raux.
Open Scope R_scope.

Definition Rfloor (x : R) : R := IZR (Zfloor x).

Definition Rceil (x : R) : R := IZR (Zceil x).

(* x to the power y, where x > 0, or x = 0 and y >= 0, or x < 0 and y is an integer. *)
Definition power (x y : R) : R :=
  if Rlt_dec 0 x then exp (y * ln x) else if Req_EM_T (Rfloor y) y then powerRZ x (Zfloor y) else 0.

Definition step (x : R) : R := if Rle_dec 0 x then 1 else 0.

(* The standard normal distribution function. *)
Definition Phi (x : R) : R := 1 / 2 + RInt (fun t => exp (- t ^ 2 / 2) / sqrt (2 * PI)) 0 x.

(* Between Bernoulli distributions, in nats. A term whose first factor is 0 is 0. *)
Definition kl (p q : R) : R := p * ln (p / q) + (1 - p) * ln ((1 - p) / (1 - q)).

Definition factorial (n : R) : R := INR (fact (Z.to_nat (Zfloor n))).

Definition choose (n k : R) : R := if Rle_dec k n then factorial n / (factorial k * factorial (n - k)) else 0.

(* f a + f (a + 1) + ... + f b, which is 0 if b < a. *)
Fixpoint sum_terms (a : R) (f : R -> R) (count : nat) : R :=
  match count with O => 0 | S n => sum_terms a f n + f (a + INR n) end.
Definition sum_of (f : R -> R) (a b : R) : R := sum_terms a f (Z.to_nat (Zfloor (b - a + 1))).
