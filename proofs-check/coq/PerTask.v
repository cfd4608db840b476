(* Combinatorial bandits, Lemmas 4 and 6, from the bound on each task that Pinsker's inequality gives.

   [hits j x] is E_x[T_j], and [plays j] is as in Counting.v. The per-task bound, the display after Equation 7, is a
   hypothesis, and the regret is the last line of Equations 5 and 9, which is at most the paper's R_T. *)
From Regretcheck Require Import Counting.

Section PerTask.
  Variables (n k : nat) (T sigma : R) (hits : nat -> list nat -> R) (plays : nat -> list nat -> nat -> R).
  Hypotheses (some_task : (0 < k)%nat) (horizon : 0 < T) (noise : 0 < sigma).
  Hypothesis counts : forall j rest i, 0 <= plays j rest i.
  Hypothesis one_arm_a_round : forall j rest, sum (seq 0 n) (plays j rest) = T.

  Notation d := (INR k * INR n).
  Notation blind j := (blind_hits j (plays j)).

  Definition per_task_bound actions eps := forall j x, (j < k)%nat -> In x actions ->
    hits j x <= blind j x + eps * T / (2 * INR k * sigma) * sqrt (blind j x).
  Definition regret actions eps := eps * (INR k * T - Σ(j < k) average actions (hits j)).
  (* k^(3/2) sqrt(dT) *)
  Definition rate := INR k * sqrt (INR k) * sqrt (d * T).

  Lemma sqrt_at_most x y : 0 <= y -> x <= y * y -> sqrt x <= y.
  Proof. intros Y H. rewrite <- (sqrt_square y Y). now apply sqrt_le_1_alt. Qed.

  (* With eps = sigma sqrt(kd/(cT)), if a blind learner finds each best arm in at most a share of the rounds. *)
  Lemma from_share actions c share slack (eps := sigma * sqrt (INR k * d / (c * T))) :
    0 < size actions -> (0 < n)%nat -> 0 < c -> 0 <= slack -> INR n * share <= 4 * c * slack ^ 2 ->
    (forall j, (j < k)%nat -> average actions (blind j) <= T * share) -> per_task_bound actions eps ->
    (1 - share - slack) / sqrt c * (sigma * rate) <= regret actions eps.
  Proof.
    intros Size N%lt_0_INR C Slack Small Share Bound. pose proof (lt_0_INR _ some_task) as K.
    pose proof (sqrt_lt_R0 _ C) as RootC. pose proof (sqrt_lt_R0 _ N) as RootN.
    pose proof (sqrt_lt_R0 _ horizon) as RootT.
    assert (Eps : eps = sigma * INR k * sqrt (INR n) / (sqrt c * sqrt T)).
    { unfold eps. rewrite sqrt_div_alt, <- Rmult_assoc, (sqrt_mult _ (INR n)), sqrt_square, sqrt_mult by nra. field.
      lra. }
    assert (Positive : 0 < eps) by (rewrite Eps; apply Rdiv_lt_0_compat; repeat apply Rmult_lt_0_compat; lra).
    set (scale := eps * T / (2 * INR k * sigma)). assert (Scale : 0 < scale) by (apply Rdiv_lt_0_compat; nra).
    assert (Each : forall j, In j (seq 0 k) -> average actions (hits j) <= T * (share + slack)).
    { intros j J%below. specialize (Share j J). eapply Rle_trans.
      { apply (average_sqrt_bound _ scale _ (blind j) (blind j)); [trivial | lra |]. split; [apply counts | auto]. }
      set (most := 2 * sqrt c * sqrt T * slack / sqrt (INR n)).
      assert (Root : sqrt (average actions (blind j)) <= most).
      { apply sqrt_at_most; [repeat apply Rmult_le_pos; try lra; left; now apply Rinv_0_lt_compat|].
        replace (most * most) with (4 * (sqrt c * sqrt c) * (sqrt T * sqrt T) * slack ^ 2 / (sqrt (INR n) * sqrt (INR n)))
          by (unfold most; field; lra).
        rewrite !sqrt_sqrt by lra. apply Rle_trans with (1 := Share), Rmult_le_reg_r with (1 := N).
        field_simplify; nra. }
      assert (scale * most = T * slack) by (unfold scale, most; rewrite Eps; field; lra). nra. }
    apply sum_at_most in Each. rewrite size_seq in Each.
    replace (_ * (sigma * rate)) with (eps * (INR k * T - INR k * (T * (share + slack)))).
    - apply Rmult_le_compat_l; lra.
    - unfold rate. rewrite Eps, !sqrt_mult by nra.
      replace (INR k * sqrt (INR k) * _) with (INR k * (sqrt (INR k) * sqrt (INR k)) * sqrt (INR n) * sqrt T) by ring.
      rewrite sqrt_sqrt by lra. rewrite <- (sqrt_sqrt T) at 2 3 by lra. field. lra.
  Qed.

  Theorem lemma_4 (eps := sigma * sqrt (INR k * d / (4 * T))) :
    (2 <= n)%nat -> per_task_bound (multitask n k) eps -> sigma * rate / 8 <= regret (multitask n k) eps.
  Proof.
    intros Arms Bound. pose proof (le_INR _ _ Arms) as N. simpl in N.
    assert (Half : / INR n <= / 2) by (apply Rinv_le_contravar; lra).
    eapply Rle_trans; [|apply (from_share _ 4 (/ INR n) (1 / 4)); trivial; try lra; try lia].
    - replace 4 with (2 * 2) at 2 by ring. rewrite sqrt_square by lra.
      assert (0 <= sigma * rate) by (repeat apply Rmult_le_pos; auto using sqrt_pos, pos_INR with real). nra.
    - rewrite multitask_size. apply pow_lt. lra.
    - rewrite Rinv_r; lra.
    - intros j J. right. apply lemma_7; trivial. lia.
  Qed.

  Section Ranking.
    Let eps := sigma * sqrt (INR k * d / (8 * T)).
    Hypotheses (wide : (2 * k <= n)%nat) (bound : per_task_bound (rankings n k) eps).

    Lemma from_free_arms m :
      0 < m <= INR n - INR k + 1 -> (3 / 4 - / m) / sqrt 8 * (sigma * rate) <= regret (rankings n k) eps.
    Proof.
      intros M. pose proof (le_INR _ _ wide) as N. rewrite mult_INR in N. simpl in N.
      assert (Share : / (INR n - INR k + 1) <= / m) by (apply Rinv_le_contravar; lra).
      eapply Rle_trans; [|apply (from_share _ 8 (/ (INR n - INR k + 1)) (1 / 4)); trivial; try lra; try lia].
      - apply Rmult_le_compat_r; [repeat apply Rmult_le_pos; auto using sqrt_pos, pos_INR with real|].
        apply Rmult_le_compat_r; [left; apply Rinv_0_lt_compat, sqrt_lt_R0|]; lra.
      - apply rankings_exist. lia.
      - apply Rmult_le_reg_r with (INR n - INR k + 1); [lra|]. rewrite Rmult_assoc, Rinv_l; lra.
      - intros j J. apply lemma_8; trivial. lia.
    Qed.

    (* What the paper's proof gives, for it uses n - k + 1 >= 2 alone. *)
    Theorem lemma_6_as_argued : sigma * rate / (8 * sqrt 2) <= regret (rankings n k) eps.
    Proof.
      assert (Free : (k + 1 <= n)%nat) by lia. apply le_INR in Free. rewrite plus_INR in Free. simpl in Free.
      apply Rle_trans with (2 := from_free_arms 2 ltac:(lra)). right.
      replace (sqrt 8) with (sqrt (2 * 2 * 2)) by (f_equal; ring). rewrite sqrt_mult, sqrt_square by lra.
      field. apply sqrt2_neq_0.
    Qed.

    (* The printed constant. At (k, n) = (1, 2) the per-task bound is too weak to give it. *)
    Theorem lemma_6 : (k, n) <> (1, 2)%nat -> sigma * rate / 8 <= regret (rankings n k) eps.
    Proof.
      intros Other. assert (Free : (k + 2 <= n)%nat) by (assert (~ (k = 1 /\ n = 2)%nat) by (now intros [-> ->]); lia).
      apply le_INR in Free. rewrite plus_INR in Free. simpl in Free.
      apply Rle_trans with (2 := from_free_arms 3 ltac:(lra)).
      assert (/ 3 <= / sqrt 8) by (apply Rinv_le_contravar; [apply sqrt_lt_R0 | apply sqrt_at_most]; lra).
      assert (0 <= sigma * rate) by (repeat apply Rmult_le_pos; auto using sqrt_pos, pos_INR with real). nra.
    Qed.
  End Ranking.
End PerTask.

(* The hypotheses can be met, for any action set: by a learner that plays at random. *)
Example random_play n k T sigma actions eps : (0 < n)%nat -> (0 < k)%nat -> 0 < T -> 0 < sigma -> 0 <= eps ->
  Σ(i < n) T / INR n = T /\ per_task_bound k T sigma (fun _ _ => T / INR n) (fun _ _ _ => T / INR n) actions eps.
Proof.
  intros N%lt_0_INR K%lt_0_INR HT Sigma Eps. split; [rewrite sum_const, size_seq; field; lra|].
  intros j x _ _. unfold blind_hits. enough (0 <= eps * T / (2 * INR k * sigma) * sqrt (T / INR n)) by lra.
  repeat apply Rmult_le_pos; try apply sqrt_pos; try lra. left. apply Rinv_0_lt_compat. nra.
Qed.
