(* Bilateral trade, Claim 6, and with it Lemma 3 with nothing assumed, for every deterministic algorithm.

   Equation 6 is taken as corrected: in scenario k, the biased bit is the one that exploring action k reveals. In place
   of the chain rule and Pinsker's inequality, the proof changes measure round by round and ends by Hoeffding's lemma.
   *)
From Regretcheck Require Import Sums Exponential TradeConstants AppleTasting.

Inductive action := Explore (i : nat) | Exploit (i : nat).
Definition index action := match action with Explore i | Exploit i => i end.
Definition same x y : R :=
  match x, y with Explore i, Explore j | Exploit i, Exploit j => if i =? j then 1 else 0 | _, _ => 0 end.

Section Game.
  (* The algorithm sees the feedback so far, latest first. *)
  Variables (algorithm : list bool -> action) (bias : R).

  (* That the feedback is 1. *)
  Definition chance scenario action := match action with
    | Explore _ => 1 / 2 + match scenario with Some k => bias * same (Explore k) action | None => 0 end
    | Exploit _ => 0
    end.
  (* Of a function of the history, n rounds after [past]. *)
  Fixpoint expectation scenario n past (f : list bool -> R) := match n with
    | O => f past
    | S n => let c := chance scenario (algorithm past) in
             c * expectation scenario n (true :: past) f + (1 - c) * expectation scenario n (false :: past) f
    end.
  Fixpoint count action past :=
    match past with nil => 0 | _ :: past => count action past + same action (algorithm past) end.
  Definition expected_count scenario T action := expectation scenario T nil (count action).

  Hypothesis small : 0 <= bias <= 1 / 4.

  Lemma same_range x y : 0 <= same x y <= 1.
  Proof. destruct x, y; simpl; try destruct (_ =? _); lra. Qed.

  Lemma chance_range scenario x : 0 <= chance scenario x <= 1.
  Proof. destruct x, scenario as [k|]; simpl; try destruct (_ =? _); lra. Qed.

  Lemma count_range x past : 0 <= count x past <= size past.
  Proof.
    unfold size. induction past; cbn [count length]; [simpl; lra|].
    rewrite S_INR. pose proof (same_range x (algorithm past)). lra.
  Qed.

  Lemma expectation_le scenario f g n past : (forall h, length h = (n + length past)%nat -> f h <= g h) ->
    expectation scenario n past f <= expectation scenario n past g.
  Proof.
    revert past. induction n; intros past H; simpl; [auto|]. pose proof (chance_range scenario (algorithm past)).
    apply Rplus_le_compat; (apply Rmult_le_compat_l; [lra|]); apply IHn; intros h L; apply H; simpl in L; lia.
  Qed.

  Lemma expectation_const scenario c n past : expectation scenario n past (fun _ => c) = c.
  Proof. revert past. induction n; intros; simpl; rewrite ?IHn; ring. Qed.

  Lemma expectation_affine scenario c f g n past :
    expectation scenario n past (fun h => f h + c * g h)
    = expectation scenario n past f + c * expectation scenario n past g.
  Proof. revert past. induction n; intros; simpl; rewrite ?IHn; ring. Qed.

  Lemma expectation_sum scenario (l : list nat) f n past :
    sum l (fun i => expectation scenario n past (f i)) = expectation scenario n past (fun h => sum l (fun i => f i h)).
  Proof. revert past. induction n; intros; simpl; [|rewrite sum_linear, !IHn]; easy. Qed.

  Lemma expected_count_range scenario T x : 0 <= expected_count scenario T x <= INR T.
  Proof.
    rewrite <- (expectation_const scenario 0 T nil), <- (expectation_const scenario (INR T) T nil).
    split; apply expectation_le; intros h L; [apply count_range|]. simpl in L. replace T with (length h) by lia.
    apply count_range.
  Qed.

  (* Equations 15 to 17: a round costs at most 4 bias^2 of divergence if it explores k, and nothing otherwise. *)
  Lemma one_round k x u v (p := chance None x) (q := chance (Some k) x) :
    exp (p * u + (1 - p) * v - 4 * bias ^ 2 * same (Explore k) x) <= q * exp u + (1 - q) * exp v.
  Proof.
    assert (q = p /\ same (Explore k) x = 0 \/ p = 1 / 2 /\ q = 1 / 2 + bias /\ same (Explore k) x = 1)
      as [[-> ->] | (-> & -> & ->)] by (unfold p, q; destruct x; simpl; try destruct (_ =? _); lra).
    - rewrite Rmult_0_r, Rminus_0_r. apply exp_convex, chance_range.
    - pose proof (exp_convex (1 / 2) (u + ln (1 + 2 * bias)) (v + ln (1 - 2 * bias)) ltac:(lra)) as Convex.
      rewrite (exp_plus u), (exp_plus v), !exp_ln in Convex by lra.
      eapply Rle_trans; [|eapply Rle_trans; [exact Convex | lra]]. apply exp_monotone.
      assert (Positive : 0 < (1 + 2 * bias) * (1 - 2 * bias)) by nra.
      pose proof (ln_le_linear _ (Rinv_0_lt_compat _ Positive)) as Log. rewrite ln_Rinv, ln_mult in Log by lra.
      enough (/ ((1 + 2 * bias) * (1 - 2 * bias)) <= 1 + 8 * bias ^ 2) by lra.
      apply Rmult_le_reg_r with (1 := Positive). rewrite Rinv_l by lra. assert (0 <= bias ^ 2 <= 1 / 16) by nra. nra.
  Qed.

  (* Equation 14, in the variational form of the divergence. *)
  Lemma change_of_measure k g n past :
    exp (expectation None n past g - 4 * bias ^ 2 * (expectation None n past (count (Explore k)) - count (Explore k) past))
    <= expectation (Some k) n past (fun h => exp (g h)).
  Proof.
    revert past. induction n; intros past; cbn [expectation]; [right; f_equal; ring|].
    pose proof (chance_range (Some k) (algorithm past)).
    eapply Rle_trans; [|apply Rplus_le_compat; (apply Rmult_le_compat_l; [lra | apply IHn])].
    eapply Rle_trans; [|apply one_round]. right. f_equal. cbn [count]. ring.
  Qed.

  Theorem claim_6 k T :
    expected_count (Some k) T (Exploit k) - expected_count None T (Exploit k)
    <= bias * INR T * sqrt (2 * expected_count None T (Explore k)).
  Proof.
    destruct (Nat.eq_dec T 0) as [-> | HT]; [unfold expected_count; simpl; lra|].
    assert (Rounds : 0 < INR T) by (apply lt_0_INR; lia).
    set (missed h := 1 + - / INR T * count (Exploit k) h).
    assert (Missed : forall s, expectation s T nil missed = 1 - expected_count s T (Exploit k) / INR T).
    { intros. unfold missed, expected_count. rewrite expectation_affine, expectation_const. lra. }
    assert (Share : forall c, 0 <= c <= INR T -> 0 <= 1 - c / INR T <= 1).
    { intros c C. pose proof (Rinv_0_lt_compat _ Rounds). pose proof (Rinv_r (INR T) ltac:(lra)). nra. }
    set (gap := expectation None T nil missed - expectation (Some k) T nil missed).
    replace (_ - _) with (gap * INR T) by (unfold gap; rewrite !Missed; field; lra).
    pose proof (expected_count_range None T (Explore k)) as [Explored _]. set (N := expected_count _ _ _) in *.
    pose proof (sqrt_pos (2 * N)). enough (gap <= bias * sqrt (2 * N)) by nra.
    destruct (Rle_dec gap 0); [nra|].
    enough (gap * gap <= bias * bias * (sqrt (2 * N) * sqrt (2 * N))) by (apply Rsqr_incr_0_var; unfold Rsqr; nra).
    rewrite sqrt_sqrt by lra.
    assert (Chord : expectation (Some k) T nil (fun h => exp (0 + 4 * gap * missed h))
                    <= expectation (Some k) T nil (fun h => 1 + (exp (4 * gap) - 1) * missed h)).
    { apply expectation_le. intros h L. rewrite Rplus_0_l. apply exp_below_chord.
      pose proof (count_range (Exploit k) h) as C. unfold size in C. rewrite L, Nat.add_0_r in C.
      apply Share in C. unfold missed. lra. }
    apply (Rle_trans _ _ _ (change_of_measure k _ T nil)), ln_monotone in Chord; [|apply exp_pos].
    rewrite ln_exp, !expectation_affine, !expectation_const in Chord.
    assert (Range : 0 <= expectation (Some k) T nil missed <= 1) by (rewrite Missed; apply Share, expected_count_range).
    pose proof (hoeffding _ (4 * gap) Range ltac:(lra)).
    change (expectation None T nil (count (Explore k))) with N in Chord. cbn [count] in Chord. unfold gap in *. lra.
  Qed.

  Lemma counts_add_up K past : (forall h, (index (algorithm h) < K)%nat) ->
    Σ(i < K) (count (Explore i) past + 1 * count (Exploit i) past) = size past.
  Proof.
    intros Legal. unfold size. induction past; cbn [count length]; [rewrite sum_const; simpl; ring|].
    rewrite S_INR, <- IHpast, <- (sum_single K _ (fun _ => 1) (Legal past)), <- sum_plus at 1.
    apply sum_ext. intros i _. destruct (algorithm past); simpl; ring.
  Qed.
End Game.

Section Lemma3.
  Variables (K T : nat) (algorithm : list bool -> action).
  Hypothesis legal : forall past, (index (algorithm past) < K)%nat.
  Hypothesis tuning : (INR K - 1) ^ 4 < INR T <= INR K ^ 4.

  Definition play_of := {|
    explores scenario i := expected_count algorithm (c_prob * eps K) scenario T (Explore i);
    exploits scenario i := expected_count algorithm (c_prob * eps K) scenario T (Exploit i);
  |}.

  Lemma every_algorithm : setting K (INR T) play_of.
  Proof.
    assert (Small : 0 <= c_prob * eps K <= 1 / 4).
    { assert (One : 1 <= INR K) by (apply (le_INR 1); specialize (legal nil); lia).
      assert (0 < / (12 * INR K) <= / 12) by (split; [apply Rinv_0_lt_compat | apply Rinv_le_contravar]; lra).
      pose proof signs. unfold eps. nra. }
    split; cbn [play_of explores exploits]; trivial.
    - split; now apply expected_count_range.
    - intros scenario. unfold expected_count. rewrite <- sum_plus.
      erewrite sum_ext by (intros;
        rewrite <- (Rmult_1_l (expectation _ _ _ _ _ (count _ (Exploit _)))), <- expectation_affine; easy).
      rewrite expectation_sum, <- (expectation_const algorithm (c_prob * eps K) scenario (INR T) T nil).
      apply Rle_antisym; apply expectation_le; trivial; intros h L; rewrite counts_add_up by trivial;
        unfold size; rewrite L, Nat.add_0_r; lra.
    - intros k _. now apply claim_6.
  Qed.

  Theorem lemma_3 : 6562 <= INR T -> regret_at_least K (INR T) play_of spike (1 / 50 ^ 3 * Rpower (INR T) (3 / 4)).
  Proof. apply AppleTasting.lemma_3, every_algorithm. Qed.

  Theorem lemma_3_as_printed :
    8008 <= INR T -> regret_at_least K (INR T) play_of c_spike (1 / 50 ^ 3 * Rpower (INR T) (3 / 4)).
  Proof. apply AppleTasting.lemma_3_as_printed, every_algorithm. Qed.
End Lemma3.
