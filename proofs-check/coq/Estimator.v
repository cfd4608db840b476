(* Bilateral trade, Lemma 2: one bit of feedback on two prices estimates the gain from trade without bias.

   With probability p the procedure posts (U, p), for U uniform on [0, p]; otherwise (p, V), for V uniform on [p, 1].
   It returns whether they traded. *)
From Coq Require Import Reals Lra Bool.
From Regretcheck Require Import Uniform.

Definition at_most (x y : R) : bool := if Rle_dec x y then true else false.
Definition trades s b p q := at_most s p && at_most p q && at_most q b.
Definition gft s b p := (b - s) * indicator (trades s b p p).

(* At p = 0 or 1 one branch divides by zero, and has probability 0. *)
Definition uniform_mean (f : R -> R) from to := RInt f from to / (to - from).
Definition expected_estimate s b p :=
  p * uniform_mean (fun u => indicator (trades s b u p)) 0 p
  + (1 - p) * uniform_mean (fun v => indicator (trades s b p v)) p 1.

Local Ltac compare := unfold trades, at_most; repeat destruct Rle_dec; simpl; try easy; lra.

Section Estimator.
  Variables s b p : R.
  Hypotheses (seller : 0 <= s <= 1) (buyer : 0 <= b <= 1) (price : 0 <= p <= 1).

  Lemma heads : is_RInt (fun u => indicator (trades s b u p)) 0 p ((p - s) * indicator (trades s b p p)).
  Proof.
    assert (s <= p <= b \/ p < s \/ b < p) as [H | H] by lra.
    - replace (_ * _) with (p - s) by compare. apply integral_window; try lra. split; intros; compare.
    - replace (_ * _) with ((p - 0) * 0) by compare. apply integral_constant; intros; compare.
  Qed.

  Lemma tails : is_RInt (fun v => indicator (trades s b p v)) p 1 ((b - p) * indicator (trades s b p p)).
  Proof.
    assert (s <= p <= b \/ p < s \/ b < p) as [H | H] by lra.
    - replace (_ * _) with (b - p) by compare. apply integral_window; try lra. split; intros; compare.
    - replace (_ * _) with ((1 - p) * 0) by compare. apply integral_constant; intros; compare.
  Qed.

  Lemma weighted_mean f from to : (to - from) * uniform_mean f from to = RInt f from to.
  Proof.
    unfold uniform_mean. destruct (Req_dec to from) as [-> | Apart]; [|field; lra].
    rewrite RInt_point. unfold zero. simpl. lra.
  Qed.

  Theorem lemma_2 : expected_estimate s b p = gft s b p.
  Proof.
    unfold expected_estimate, gft. rewrite <- (Rminus_0_r p) at 1.
    rewrite !weighted_mean, (is_RInt_unique _ _ _ _ heads), (is_RInt_unique _ _ _ _ tails). ring.
  Qed.
End Estimator.
