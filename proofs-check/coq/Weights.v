(* Exponential weights over K actions, as Price-Hedge and Blind-Exp3 keep them.

   [reward t i] is what action i is credited with in round t. It is any table of numbers, so a theorem about it holds
   on every path, whatever an adaptive adversary or the learner's coins did to produce it. *)
From Regretcheck Require Export Sums.
From Regretcheck Require Import Exponential.

Section Weights.
  Variables (K : nat) (eta : R) (reward : nat -> nat -> R).

  Fixpoint weight t i := match t with O => 1 | S t => weight t i * exp (eta * reward t i) end.
  Definition total_weight t := Σ(i < K) weight t i.
  Definition probability t i := weight t i / total_weight t.
  (* The expectation of f at an action drawn from the weights of round t. *)
  Definition expected t (f : nat -> R) := Σ(i < K) probability t i * f i.

  Lemma weight_closed_form T i : weight T i = exp (eta * (Σ(t < T) reward t i)).
  Proof.
    induction T; [simpl; now rewrite Rmult_0_r, exp_0|].
    cbn [weight]. now rewrite sum_last, Rmult_plus_distr_l, exp_plus, IHT.
  Qed.

  Lemma weight_pos t i : 0 < weight t i.
  Proof. rewrite weight_closed_form. apply exp_pos. Qed.

  Lemma weight_le_total t i : (i < K)%nat -> weight t i <= total_weight t.
  Proof. intros I. apply (term_le_sum _ (weight t)); [left; apply weight_pos | now apply below]. Qed.

  Lemma total_weight_start : total_weight 0 = INR K.
  Proof. unfold total_weight. simpl. rewrite sum_const, size_seq. ring. Qed.

  Hypothesis some_action : (0 < K)%nat.

  Lemma total_weight_pos t : 0 < total_weight t.
  Proof. apply Rlt_le_trans with (1 := weight_pos t 0). now apply weight_le_total. Qed.

  Lemma expected_as_ratio t f : expected t f = / total_weight t * (Σ(i < K) weight t i * f i).
  Proof. rewrite <- sum_scale. apply sum_ext. intros. unfold probability. lra. Qed.

  Lemma expected_affine t a b f : expected t (fun i => a + b * f i) = a + b * expected t f.
  Proof.
    rewrite !expected_as_ratio, (sum_ext _ _ (fun i => a * weight t i + b * (weight t i * f i))) by (intros; ring).
    rewrite sum_linear. fold (total_weight t). change (sum (seq 0 K) (weight t)) with (total_weight t).
    pose proof (total_weight_pos t). field. lra.
  Qed.

  Lemma expected_le t f g : (forall i, (i < K)%nat -> f i <= g i) -> expected t f <= expected t g.
  Proof.
    intros H. apply sum_le. intros i I%below. apply Rmult_le_compat_l; auto.
    left. apply Rdiv_lt_0_compat; [apply weight_pos | apply total_weight_pos].
  Qed.

  Lemma expected_between t f a b : (forall i, (i < K)%nat -> a <= f i <= b) -> a <= expected t f <= b.
  Proof.
    intros H. assert (C : forall c, c = expected t (fun i => c + 0 * f i)) by (intros; rewrite expected_affine; ring).
    rewrite (C a), (C b). split; apply expected_le; intros i I%H; lra.
  Qed.

  Lemma growth t : total_weight (S t) / total_weight t = expected t (fun i => exp (eta * reward t i)).
  Proof. rewrite expected_as_ratio. apply Rmult_comm. Qed.

  Lemma growth_pos t : 0 < expected t (fun i => exp (eta * reward t i)).
  Proof. rewrite <- growth. apply Rdiv_lt_0_compat; apply total_weight_pos. Qed.

  Lemma ln_ratio s t : ln (total_weight s / total_weight t) = ln (total_weight s) - ln (total_weight t).
  Proof. unfold Rdiv. rewrite ln_mult, ln_Rinv; auto using total_weight_pos, Rinv_0_lt_compat. Qed.

  (* The potential, from above: it telescopes. *)
  Lemma potential_telescopes T :
    ln (total_weight T / total_weight 0) = Σ(t < T) ln (expected t (fun i => exp (eta * reward t i))).
  Proof. induction T; [simpl | rewrite sum_last, <- IHT, <- growth]; rewrite !ln_ratio; ring. Qed.

  (* The potential, from below: the total weight is at least that of any one action. *)
  Lemma potential_at_least T i : (i < K)%nat ->
    eta * (Σ(t < T) reward t i) - ln (INR K) <= ln (total_weight T / total_weight 0).
  Proof.
    intros I. rewrite ln_ratio, total_weight_start, <- (ln_exp (eta * _)), <- weight_closed_form.
    apply Rplus_le_compat_r, ln_monotone; [apply weight_pos | now apply weight_le_total].
  Qed.
End Weights.
