(* Bilateral trade, proof of Theorem 1: the regret of Hedge, for any K, T and rewards in [0, 1].

   The paper cites this bound with eta = 1/sqrt T. The learning rate that gives 2 sqrt(T ln K) for every K is
   sqrt(ln K / T). The other step of Theorem 1, the cost T/(sigma K) of the grid, is not in this file. *)
From Regretcheck Require Import Exponential Weights.

Section Hedge.
  Variables (K T : nat) (reward : nat -> nat -> R).
  Hypothesis bounded : forall t i, (t < T)%nat -> (i < K)%nat -> 0 <= reward t i <= 1.

  (* Against a fixed action, in expectation over the learner's draws. *)
  Definition regret eta action := Σ(t < T) reward t action - Σ(t < T) expected K eta reward t (reward t).

  Lemma one_round eta t : (0 < K)%nat -> 0 <= eta -> (t < T)%nat ->
    ln (expected K eta reward t (fun i => exp (eta * reward t i)))
    <= eta * expected K eta reward t (reward t) + eta ^ 2 / 8.
  Proof.
    intros HK Eta Ht. eapply Rle_trans; [|apply hoeffding; auto using expected_between].
    apply ln_monotone; [now apply growth_pos|].
    rewrite <- expected_affine by trivial. auto using expected_le, exp_below_chord.
  Qed.

  Theorem regret_bound eta action : 0 < eta -> (action < K)%nat ->
    regret eta action <= ln (INR K) / eta + eta * INR T / 8.
  Proof.
    intros Eta A. assert (HK : (0 < K)%nat) by lia.
    pose proof (potential_at_least K eta reward HK T action A) as Lower. rewrite potential_telescopes in Lower by easy.
    pose proof (sum_le (seq 0 T) _ _ (fun t I => one_round eta t HK (Rlt_le _ _ Eta) (proj1 (below t T) I))) as Upper.
    rewrite sum_plus, sum_scale, sum_const, size_seq in Upper.
    apply Rmult_le_reg_l with eta; trivial.
    replace (eta * (_ + _)) with (ln (INR K) + INR T * (eta ^ 2 / 8)) by (field; lra). unfold regret. lra.
  Qed.

  Theorem tuned_regret_bound action : (2 <= K)%nat -> (1 <= T)%nat -> (action < K)%nat ->
    regret (sqrt (ln (INR K) / INR T)) action <= 2 * sqrt (INR T * ln (INR K)).
  Proof.
    intros HK%lt_1_INR HT%lt_0_INR A. assert (L : 0 < ln (INR K)) by (rewrite <- ln_1; apply ln_increasing; lra).
    pose proof (Rdiv_lt_0_compat _ _ L HT) as Ratio.
    pose proof (sqrt_lt_R0 _ Ratio) as Eta. pose proof (sqrt_sqrt _ (Rlt_le _ _ Ratio)) as Square.
    set (eta := sqrt (_ / _)) in *. apply Rle_trans with (1 := regret_bound eta action Eta A).
    replace (ln (INR K)) with (eta * eta * INR T) by (rewrite Square; field; lra).
    replace (INR T * _) with ((eta * INR T) * (eta * INR T)) by ring. rewrite sqrt_square by nra.
    replace (_ / eta) with (eta * INR T) by (field; lra). nra.
  Qed.
End Hedge.
