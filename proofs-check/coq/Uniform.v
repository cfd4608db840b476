(* The chance that a uniform draw lands in an interval, as a Riemann integral. *)
From Coq Require Import Reals Lra.
From Coquelicot Require Export Hierarchy RInt.
Open Scope R_scope.

Definition indicator (event : bool) : R := if event then 1 else 0.

Lemma integral_constant (f : R -> R) a b c : a <= b -> (forall u, a < u < b -> f u = c) -> is_RInt f a b ((b - a) * c).
Proof.
  intros L H. apply is_RInt_ext with (fun _ => c); [|apply (is_RInt_const a b c)].
  rewrite Rmin_left, Rmax_right by lra. intros. symmetry. auto.
Qed.

Lemma integral_window (event : R -> bool) a b from to : a <= from <= to -> to <= b ->
  (forall u, a < u < b -> (from < u < to -> event u = true) /\ (u < from \/ to < u -> event u = false)) ->
  is_RInt (fun u => indicator (event u)) a b (to - from).
Proof.
  intros A B H. replace (to - from) with ((from - a) * 0 + ((to - from) * 1 + (b - to) * 0)) by ring.
  apply (@is_RInt_Chasles R_NormedModule) with from; [|apply (@is_RInt_Chasles R_NormedModule) with to];
    (apply integral_constant; [lra|]); intros u U; destruct (H u ltac:(lra)) as [Inside Outside].
  - now rewrite Outside by lra.
  - now rewrite Inside by lra.
  - now rewrite Outside by lra.
Qed.
