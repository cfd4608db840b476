(* Bilateral trade, Theorem 6, for finitely many outcomes: when one bit and a uniform seed can simulate Y in two
   scenarios.

   The bit X is 1 with probability p in one scenario and q in the other, in which Y has the laws P and Q on 0, ..., n -
   1. The items are named as in the paper's proof. Its item (b) is misprinted: in the second inequality P and Q change
   places. *)
From Regretcheck Require Import Sampling.

Section OneBit.
  Variables (n : nat) (P Q : nat -> R) (p q : R).

  Definition chance (mu : nat -> R) (A : nat -> bool) := Σ(y < n) (if A y then mu y else 0).
  Definition mixes (mu0 mu1 : nat -> R) :=
    forall y, (y < n)%nat -> P y = (1 - p) * mu0 y + p * mu1 y /\ Q y = (1 - q) * mu0 y + q * mu1 y.
  Definition least_ratio := Rmin (q / p) ((1 - q) / (1 - p)).
  Definition greatest_ratio := Rmax (q / p) ((1 - q) / (1 - p)).
  (* Of something with probability x under P and z under Q. *)
  Definition ratio_fits x z := (x = 0 -> z = 0) /\ (0 < x -> least_ratio <= z / x <= greatest_ratio).

  (* The seed is independent of X, so phi(X, U) has the law that mixes those of phi(0, U) and phi(1, U). *)
  Definition item_1 := exists (phi : bool -> R -> nat) mu0 mu1,
    samples n (phi false) mu0 /\ samples n (phi true) mu1 /\ mixes mu0 mu1.
  Definition item_a := exists mu0 mu1, is_law n mu0 /\ is_law n mu1 /\ mixes mu0 mu1.
  Definition item_b := forall A,
    0 <= q / (q - p) * chance P A - p / (q - p) * chance Q A /\
    0 <= (1 - p) / (q - p) * chance Q A - (1 - q) / (q - p) * chance P A.
  Definition item_b_as_printed := forall A,
    0 <= q / (q - p) * chance P A - p / (q - p) * chance Q A /\
    0 <= (1 - p) / (q - p) * chance P A - (1 - q) / (q - p) * chance Q A.
  Definition item_c := forall A, ratio_fits (chance P A) (chance Q A).
  Definition item_2 := forall y, (y < n)%nat -> ratio_fits (P y) (Q y).

  Lemma item_1_iff_a : item_1 <-> item_a.
  Proof.
    split.
    - intros (phi & mu0 & mu1 & S0%sampled_is_law & S1%sampled_is_law & M). now exists mu0, mu1.
    - intros (mu0 & mu1 & L0%theorem_5 & L1%theorem_5 & M).
      now exists (fun x : bool => if x then quantile mu1 n else quantile mu0 n), mu0, mu1.
  Qed.

  Lemma chance_nonneg mu A : is_law n mu -> 0 <= chance mu A.
  Proof. intros [H _]. apply sum_nonneg. intros y Y%below. destruct (A y); auto with real. Qed.

  Lemma chance_single mu y : (y < n)%nat -> chance mu (fun i => i =? y) = mu y.
  Proof. apply sum_single. Qed.

  Lemma chance_mixes mu0 mu1 A : mixes mu0 mu1 ->
    chance P A = (1 - p) * chance mu0 A + p * chance mu1 A /\ chance Q A = (1 - q) * chance mu0 A + q * chance mu1 A.
  Proof. intros M. unfold chance. rewrite <- !sum_linear.
  split; apply sum_ext; intros y Y%below%M; destruct (A y); lra. Qed.

  Hypotheses (law_P : is_law n P) (law_Q : is_law n Q) (bias : 0 < p < 1).

  (* The two directions of Equation 11. *)
  Lemma mixture_fits m0 m1 : 0 <= m0 -> 0 <= m1 -> ratio_fits ((1 - p) * m0 + p * m1) ((1 - q) * m0 + q * m1).
  Proof.
    intros M0 M1. assert (0 <= (1 - p) * m0 /\ 0 <= p * m1) as [W0 W1] by nra. split; intros X.
    - assert (m0 = 0 /\ m1 = 0) as [-> ->] by nra. ring.
    - unfold least_ratio, greatest_ratio. set (ratio := (_ + _) / _).
      assert (E : (1 - p) * m0 * (ratio - (1 - q) / (1 - p)) + p * m1 * (ratio - q / p) = 0)
        by (unfold ratio; field; lra).
      revert X W0 W1 E. generalize ((1 - p) * m0) (p * m1) (q / p) ((1 - q) / (1 - p)) ratio. clear. intros.
      unfold Rmin, Rmax. destruct Rle_dec; split; nra.
  Qed.

  Lemma fits_unmixes x z : p <> q -> 0 <= x -> ratio_fits x z ->
    0 <= q / (q - p) * x + - (p / (q - p)) * z /\ 0 <= (1 - p) / (q - p) * z + - ((1 - q) / (q - p)) * x.
  Proof.
    intros Apart [X | <-] [Null Fits]; [|rewrite Null; lra]. specialize (Fits X).
    unfold least_ratio, greatest_ratio in Fits. set (m0 := q / _ * x + _). set (m1 := _ * z + _).
    assert (E0 : p * (1 - p) * x * (q / p - z / x) = (1 - p) * (q - p) * m0) by (unfold m0; field; lra).
    assert (E1 : p * (1 - p) * x * (z / x - (1 - q) / (1 - p)) = p * (q - p) * m1) by (unfold m1; field; lra).
    assert (E : p * (1 - p) * (q / p - (1 - q) / (1 - p)) = q - p) by (field; lra).
    assert (V : 0 < p * (1 - p)) by nra. pose proof (Rmult_lt_0_compat _ _ V X) as W.
    revert Fits E0 E1 E W V. generalize (p * (1 - p)) (p * (1 - p) * x) (q / p) ((1 - q) / (1 - p)) (z / x) m0 m1.
    clear - Apart bias. intros v w r1 r0 r m0 m1. unfold Rmin, Rmax. destruct Rle_dec; intros.
    - assert (q < p) by (assert (v * (r1 - r0) <= 0) by (clear - V r2; nra); lra).
      assert (w * (r1 - r) <= 0 /\ w * (r - r0) <= 0) by (clear - W Fits; nra).
      assert ((1 - p) * (q - p) < 0 /\ p * (q - p) < 0) by (clear - H bias; nra).
      rewrite E0, E1 in H0. clear - H0 H1. split; nra.
    - assert (p < q) by (assert (0 <= v * (r1 - r0)) by (apply Rmult_le_pos; lra); lra).
      assert (0 <= w * (r1 - r) /\ 0 <= w * (r - r0)) by (clear - W Fits; nra).
      assert (0 < (1 - p) * (q - p) /\ 0 < p * (q - p)) by (clear - H bias; nra).
      rewrite E0, E1 in H0. clear - H0 H1. split; nra.
  Qed.

  Lemma item_a_to_c : item_a -> item_c.
  Proof.
    intros (mu0 & mu1 & L0 & L1 & M) A. destruct (chance_mixes mu0 mu1 A M) as [-> ->].
    apply mixture_fits; now apply chance_nonneg.
  Qed.

  Lemma item_c_to_2 : item_c -> item_2.
  Proof. intros C y Y. rewrite <- (chance_single P y), <- (chance_single Q y) by trivial. apply C. Qed.

  Lemma solve_for_mixture : p <> q ->
    (forall y, (y < n)%nat -> 0 <= q / (q - p) * P y + - (p / (q - p)) * Q y /\
                              0 <= (1 - p) / (q - p) * Q y + - ((1 - q) / (q - p)) * P y) -> item_a.
  Proof.
    intros Apart H. destruct law_P as [_ TotalP], law_Q as [_ TotalQ].
    exists (fun y => q / (q - p) * P y + - (p / (q - p)) * Q y),
           (fun y => (1 - p) / (q - p) * Q y + - ((1 - q) / (q - p)) * P y).
    repeat split; try apply H; rewrite ?sum_linear; try (field; lra);
      change (sum (seq 0 n) P = 1) in TotalP; change (sum (seq 0 n) Q
      = 1) in TotalQ; rewrite TotalP, TotalQ; field; lra.
  Qed.

  Lemma item_2_to_a : item_2 -> item_a.
  Proof.
    intros Two. destruct (Req_dec p q) as [Same | Apart].
    - exists P, P. do 2 (split; trivial). intros y Y. destruct (Two y Y) as [Null Fits].
      enough (Q y = P y) by lra. destruct (proj1 law_P y Y) as [Positive | Zero]; [|rewrite Null; lra].
      specialize (Fits Positive). unfold least_ratio, greatest_ratio, Rdiv in Fits.
      rewrite <- Same, !Rinv_r, Rmin_left, Rmax_left in Fits by lra.
      replace (Q y) with (Q y * / P y * P y) by (field; lra). nra.
    - apply solve_for_mixture; trivial. intros y Y. apply fits_unmixes; auto. now apply law_P.
  Qed.

  Theorem theorem_6 : item_1 <-> item_2.
  Proof. rewrite item_1_iff_a. split; auto using item_a_to_c, item_c_to_2, item_2_to_a. Qed.

  (* The chain of the paper's proof, with item (b) corrected. *)
  Theorem chain : p <> q -> (item_1 <-> item_a) /\ (item_a <-> item_b) /\ (item_b <-> item_c) /\ (item_c <-> item_2).
  Proof.
    intros Apart. assert (item_c -> item_b).
    { intros C A. pose proof (fits_unmixes _ _ Apart (chance_nonneg P A law_P) (C A)). lra. }
    assert (item_b -> item_a).
    { intros B. apply solve_for_mixture; trivial. intros y Y. specialize (B (fun i => i =? y)).
      rewrite !chance_single in B by trivial. lra. }
    pose proof item_1_iff_a. pose proof item_a_to_c. pose proof item_c_to_2. pose proof item_2_to_a. tauto.
  Qed.
End OneBit.

(* Y = X, with p = 1/4 and q = 1/2, can be simulated, and yet the printed item (b) fails. *)
Theorem printed_item_b_fails : exists n P Q p q,
  is_law n P /\ is_law n Q /\ 0 < p < q /\ q < 1 /\ item_1 n P Q p q /\ ~ item_b_as_printed n P Q p q.
Proof.
  set (coin (r : R) y := if y =? 1 then r else 1 - r).
  assert (Law : forall r, 0 <= r <= 1 -> is_law 2 (coin r)).
  { unfold coin. split; [intros y _; destruct (y =? 1) | simpl]; lra. }
  exists 2%nat, (coin (1 / 4)), (coin (1 / 2)), (1 / 4), (1 / 2). do 4 (split; [try apply Law; lra|]). split.
  - apply item_1_iff_a. exists (coin 0), (coin 1). do 2 (split; [apply Law; lra|]).
    intros y _. unfold coin. destruct (y =? 1); lra.
  - intros B. specialize (B (fun y => y =? 1)). unfold chance, coin in B. simpl in B. lra.
Qed.
