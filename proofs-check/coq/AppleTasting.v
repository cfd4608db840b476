(* Bilateral trade, Lemma 3 from Claim 6, for every horizon.

   A learner enters through the expected number of times that it plays each action in each scenario, so it may be
   randomised. Scenario [Some k] is the paper's P^k and [None] is P^0, whose comparator, which the paper leaves
   undefined, is c_plat. Claim 6 is a hypothesis here, which Exploration.v proves of every deterministic algorithm. *)
From Interval Require Import Tactic.
From Regretcheck Require Import Sums TradeConstants.

Record play := {
  explores : option nat -> nat -> R;  (* E^k[N_T(i)] *)
  exploits : option nat -> nat -> R;  (* E^k[M_T(i)] *)
}.

Section AppleTasting.
  Variables (K : nat) (T : R) (learner : play).
  Notation N := (explores learner).
  Notation M := (exploits learner).
  Definition eps := 1 / (12 * INR K).

  (* Equation 7: an exploring action earns nothing, and exploiting action i earns this. *)
  Definition reward height scenario i :=
    c_plat + match scenario with Some k => if i =? k then height * eps else 0 | None => 0 end.
  Definition best_reward height scenario := reward height scenario (match scenario with Some k => k | None => O end).
  Definition regret height scenario :=
    T * best_reward height scenario - Σ(i < K) reward height scenario i * M scenario i.

  (* K is the ceiling of T^(1/4), each round has one action, and Claim 6 holds. *)
  Record setting : Prop := {
    tuned : (INR K - 1) ^ 4 < T <= INR K ^ 4;
    counts : forall scenario i, (i < K)%nat -> 0 <= N scenario i /\ 0 <= M scenario i;
    rounds : forall scenario, sum (seq 0 K) (N scenario) + sum (seq 0 K) (M scenario) = T;
    claim_6 : forall k, (k < K)%nat -> M (Some k) k - M None k <= c_prob * eps * T * sqrt (2 * N None k);
  }.

  Definition regret_at_least height bound :=
    bound <= average (seq 0 K) (fun k => regret height (Some k)) \/ bound <= regret height None.

  Lemma signs : 0 < c_plat /\ 0 < c_prob < 1.
  Proof. unfold c_plat, c_prob, D, a. repeat split; interval with (i_prec 64). Qed.

  Hypothesis given : setting.

  Lemma exploiting_at_most scenario : sum (seq 0 K) (M scenario) <= T.
  Proof.
    rewrite <- (rounds given scenario). enough (0 <= sum (seq 0 K) (N scenario)) by lra.
    apply sum_nonneg. intros i I%below. now apply (counts given).
  Qed.

  Lemma regret_of_exploring height : regret height None = c_plat * sum (seq 0 K) (N None).
  Proof. unfold regret, best_reward, reward. rewrite sum_scale, <- (rounds given None) at 1. ring. Qed.

  Lemma regret_of_missing height k :
    (k < K)%nat -> height * eps * T + - (height * eps) * M (Some k) k <= regret height (Some k).
  Proof.
    intros Hk. unfold regret, best_reward, reward. rewrite Nat.eqb_refl.
    rewrite (sum_ext _ _ (fun i => c_plat * M (Some k) i + height * eps * (if i =? k then M (Some k) i else 0)))
      by (intros i _; destruct (i =? k); ring).
    rewrite sum_linear, sum_single by trivial. pose proof (exploiting_at_most (Some k)). pose proof signs. nra.
  Qed.

  (* The paper's two cases, which meet where c_prob eps sqrt(2 E^0[N_T]/K) is theta. *)
  Lemma two_cases height theta bound : 10 <= INR K -> 0 <= T -> 0 < height -> 0 < theta ->
    bound <= (9 / 10 - theta) * height * eps * T -> bound <= c_plat * (theta / (c_prob * eps)) ^ 2 * INR K / 2 ->
    regret_at_least height bound.
  Proof.
    intros HK HT Height Theta First Second. destruct signs as (Plat & Prob & _).
    assert (Eps : 0 < eps) by (apply Rdiv_lt_0_compat; lra).
    assert (Size : 0 < size (seq 0 K)) by (rewrite size_seq; lra).
    assert (Scale : 0 < c_prob * eps) by nra. set (level := theta / _) in Second.
    destruct (Rle_dec (sum (seq 0 K) (N None)) (level ^ 2 * INR K / 2)) as [Few | Many];
      [left | right; rewrite regret_of_exploring; nra].
    assert (Equation_18 : average (seq 0 K) (fun k => M (Some k) k)
              <= average (seq 0 K) (M None) + c_prob * eps * T * sqrt (average (seq 0 K) (fun k => 2 * N None k))).
    { apply average_sqrt_bound; [trivial | nra |]. intros k Hk%below.
      pose proof (claim_6 given k Hk). pose proof (counts given None k Hk). lra. }
    assert (Spread : average (seq 0 K) (M None) <= T / 10).
    { unfold average. rewrite size_seq. pose proof (exploiting_at_most None).
      apply Rmult_le_reg_r with (INR K); [lra|]. field_simplify; nra. }
    assert (Blind : sqrt (average (seq 0 K) (fun k => 2 * N None k)) <= level).
    { rewrite <- (sqrt_pow2 level) by (left; now apply Rdiv_lt_0_compat). apply sqrt_le_1_alt.
      unfold average. rewrite sum_scale, size_seq. apply Rmult_le_reg_r with (INR K); [lra|]. field_simplify; lra. }
    apply (Rmult_le_compat_l (c_prob * eps * T)) in Blind; [|nra].
    replace (_ * level) with (theta * T) in Blind by (unfold level; field; lra).
    eapply Rle_trans; [|apply average_le; [trivial | intros k Hk%below; now apply regret_of_missing]].
    rewrite average_affine, average_const by trivial.
    assert (Found : average (seq 0 K) (fun k => M (Some k) k) <= (1 / 10 + theta) * T) by lra.
    apply (Rmult_le_compat_l (height * eps)) in Found; nra.
  Qed.

  (* Both cases, as multiples of T^(3/4), when K is at most [slack] times T^(1/4). *)
  Lemma scaled height theta slack c : 6561 < T -> 0 < height -> 0 < theta < 9 / 10 -> 0 < slack ->
    INR K ^ 4 <= slack ^ 4 * T -> c <= (9 / 10 - theta) * height / (12 * slack) ->
    c <= 72 * c_plat * (theta / c_prob) ^ 2 -> regret_at_least height (c * Rpower T (3 / 4)).
  Proof.
    intros HT Height Theta Slack Close First Second. destruct signs as (Plat & Prob & _), (tuned given) as [_ Above].
    set (x := Rpower T (1 / 4)). assert (X : 0 < x) by apply exp_pos.
    assert (Power : forall n, x ^ n = Rpower T (INR n / 4)).
    { intros n. rewrite <- Rpower_pow by trivial. unfold x. rewrite Rpower_mult. f_equal. lra. }
    assert (Fourth : T = x ^ 4) by (rewrite Power, <- (Rpower_1 T) at 1 by lra; f_equal; simpl; lra).
    replace (Rpower T (3 / 4)) with (x ^ 3) by (rewrite Power; f_equal; simpl; lra).
    assert (Root : forall u v, 0 <= v -> u ^ 4 <= v ^ 4 -> u <= v).
    { intros u v V H. apply Rsqr_incr_0_var, V. apply Rsqr_incr_0_var; [unfold Rsqr; lra | apply Rle_0_sqr]. }
    assert (Lower : x <= INR K) by (apply Root; [apply pos_INR | lra]).
    assert (Upper : INR K <= slack * x) by (apply Root; [nra | rewrite Rpow_mult_distr, <- Fourth; lra]).
    assert (HK : 10 <= INR K).
    { destruct (le_lt_dec 10 K) as [L | L]; [apply le_INR in L; simpl in L; lra|].
      apply le_S_n, le_INR in L. simpl in L. pose proof (pow_incr (INR K) 9 4 ltac:(lra)). lra. }
    pose proof (pow_lt x 3 X) as Cube. apply (two_cases height theta); try lra; unfold eps.
    - apply Rle_trans with ((9 / 10 - theta) * height / (12 * slack) * x ^ 3); [apply Rmult_le_compat_r; lra|].
      rewrite Fourth. apply Rmult_le_reg_r with (12 * slack * INR K); [nra|].
      assert (W : 0 < (9 / 10 - theta) * height * x ^ 3) by (repeat apply Rmult_lt_0_compat; lra).
      apply (Rmult_le_compat_l _ _ _ (Rlt_le _ _ W)) in Upper. field_simplify; lra.
    - replace (_ * INR K / 2) with (72 * c_plat * (theta / c_prob) ^ 2 * INR K ^ 3) by (field; lra).
      apply Rle_trans with (72 * c_plat * (theta / c_prob) ^ 2 * x ^ 3); [apply Rmult_le_compat_r; lra|].
      apply Rmult_le_compat_l; [pose proof (pow2_ge_0 (theta / c_prob)); nra | apply pow_incr; lra].
  Qed.

  (* K/T^(1/4) is greatest just past a fourth power: past 9^4, or from 8008 on, past 10^4. *)
  Lemma slack_past m : (1 <= m)%nat -> (m < K)%nat -> INR K ^ 4 <= ((INR m + 1) / INR m) ^ 4 * T.
  Proof.
    intros One%le_INR Past%le_INR. rewrite S_INR in Past. simpl in One. destruct (tuned given) as [Below _].
    apply Rle_trans with (((INR m + 1) / INR m) ^ 4 * (INR K - 1) ^ 4).
    - rewrite <- Rpow_mult_distr. apply pow_incr. split; [lra|].
      apply Rmult_le_reg_r with (INR m); [lra|]. field_simplify; lra.
    - apply Rmult_le_compat_l; [apply pow_le; left; apply Rdiv_lt_0_compat|]; lra.
  Qed.

  Lemma small_grid m : (K <= m)%nat -> INR K ^ 4 <= INR m ^ 4.
  Proof. intros L%le_INR. apply pow_incr. split; [apply pos_INR | trivial]. Qed.

  Lemma slack_from_6562 : 6562 <= T -> INR K ^ 4 <= (10 / 9) ^ 4 * T.
  Proof.
    intros HT. destruct (le_lt_dec K 9) as [L%small_grid | L%slack_past]; [simpl INR in L; lra | | lia].
    now replace ((INR 9 + 1) / INR 9) with (10 / 9) in L by (simpl; field).
  Qed.

  Lemma slack_from_8008 : 8008 <= T -> INR K ^ 4 <= (11 / 10) ^ 4 * T.
  Proof.
    intros HT. destruct (le_lt_dec K 10) as [L%small_grid | L%slack_past]; [simpl INR in L; lra | | lia].
    now replace ((INR 10 + 1) / INR 10) with (11 / 10) in L by (simpl; field).
  Qed.

  Local Ltac numbers := try lra; unfold spike, c_spike, c_plat, c_prob, D, a; interval with (i_prec 64).

  (* With the true spike, the paper's proof works from T = 6562 on. *)
  Theorem lemma_3 : 6562 <= T -> regret_at_least spike (1 / 50 ^ 3 * Rpower T (3 / 4)).
  Proof. intros HT. apply (scaled _ (1 / 10) (10 / 9)); auto using slack_from_6562; numbers. Qed.

  (* From the paper's T = 8008 on, it gives a constant 200 times better. *)
  Theorem lemma_3_sharper : 8008 <= T -> regret_at_least spike (1 / 619 * Rpower T (3 / 4)).
  Proof. intros HT. apply (scaled _ (1 / 10) (11 / 10)); auto using slack_from_8008; numbers. Qed.

  (* With the printed spike the statement still holds, if the cases meet at 1/100 and not at 1/10. *)
  Theorem lemma_3_as_printed : 8008 <= T -> regret_at_least c_spike (1 / 50 ^ 3 * Rpower T (3 / 4)).
  Proof. intros HT. apply (scaled _ (1 / 100) (11 / 10)); auto using slack_from_8008; numbers. Qed.
End AppleTasting.
