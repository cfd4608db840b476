(* Wallis's integrals, which fix the constant in Stirling's formula. *)
Definition wallis (n : nat) : R := RInt (fun t => sin t ^ n) 0 (PI / 2).
Lemma wallis_value n : is_RInt (fun t => sin t ^ n) 0 (PI / 2) (wallis n).
Proof.
  apply (RInt_correct (fun t => sin t ^ n)), integrable_if_continuous. intros. apply continuous_pow, continuity_sin.
Qed.
Lemma wallis_first : wallis 0 = PI / 2 /\ wallis 1 = 1.
Proof.
  split; [unfold wallis; simpl; rewrite RInt_const; change ((PI / 2 - 0) * 1 = PI / 2); ring |].
  replace 1 with (- cos (PI / 2) - - cos 0) by (rewrite cos_PI2, cos_0; ring).
  apply integral_has_value, (integral_by_global_primitive (fun t => - cos t) sin); intro t;
    [apply continuity_sin | apply is_derive_Reals; auto_derive; [easy | ring] | ring].
Qed.
Lemma wallis_next n : (INR n + 2) * wallis (S (S n)) = (INR n + 1) * wallis n.
Proof.
  set (F t := - cos t * sin t ^ S n). set (g t := (INR n + 2) * sin t ^ S (S n) - (INR n + 1) * sin t ^ n).
  apply Rminus_diag_uniq. transitivity (F (PI / 2) - F 0); [| unfold F; rewrite cos_PI2, sin_0; simpl; ring].
  transitivity (RInt g 0 (PI / 2)); [symmetry |]; apply integral_has_value.
  - exact (is_RInt_minus _ _ _ _ _ _ (is_RInt_scal _ _ _ _ _ (wallis_value _)) (is_RInt_scal _ _ _ _ _ (wallis_value _))).
  - apply (integral_by_global_primitive F g); intro t; [| | easy].
    + apply continuity_pt_filterlim, (ex_derive_continuous g). unfold g. now auto_derive.
    + apply (derivative_equal (derivative_times (derivative_opposite (derivable_pt_lim_cos t))
                                                (derivative_pow (S n) (derivable_pt_lim_sin t)))).
      unfold g. rewrite <- INR_IZR_INZ, S_INR. pose proof (cos2 t) as C. unfold Rsqr in C. cbn [pow pred]. ring [C].
Qed.
Lemma wallis_falls n : 0 <= wallis (S n) <= wallis n.
Proof.
  assert (forall t, 0 < t < PI / 2 -> 0 <= sin t ^ S n <= sin t ^ n) as B.
  { intros t T. assert (0 <= sin t) as P by (apply sin_ge_0; lra). generalize (SIN_bound t) (pow_le _ n P). simpl. nra. }
  pose proof PI_RGT_0.
  split; [apply (is_RInt_ge_0 _ 0 (PI / 2) _ ltac:(lra) (wallis_value _))
         | apply (is_RInt_le _ _ 0 (PI / 2) _ _ ltac:(lra) (wallis_value _) (wallis_value _))]; apply B.
Qed.
Lemma wallis_product n : (INR n + 1) * wallis n * wallis (S n) = PI / 2.
Proof.
  induction n; [destruct wallis_first as [-> ->]; simpl; ring |].
  rewrite <- IHn, <- (wallis_next n), S_INR. ring.
Qed.
Lemma wallis_even n : wallis (2 * n) = PI / 2 * INR (fact (2 * n)) / (2 ^ n * INR (fact n)) ^ 2.
Proof.
  induction n; [destruct wallis_first as [E _]; simpl; rewrite E; field |].
  replace (2 * S n)%nat with (S (S (2 * n))) by lia. pose proof (pos_INR n). pose proof (pos_INR (2 * n)).
  apply (Rmult_eq_reg_l (INR (2 * n) + 2)); [| lra].
  rewrite wallis_next, IHn, !fact_simpl, !mult_INR, !S_INR, mult_INR. cbn [pow INR]. field.
  generalize (INR_fact_neq_0 n) (pow_lt 2 n). lra.
Qed.

Definition stirling_rest (n : nat) := ln (INR (fact n)) - INR n * ln (INR n) + INR n - ln (2 * PI * INR n) / 2.
Lemma stirling_doubled n : 0 < INR n -> 0 <= 2 * stirling_rest n - stirling_rest (2 * n) <= / INR n / 4.
Proof.
  intro N. pose proof PI_RGT_0. set (w := wallis (2 * n)).
  assert (0 < w /\ 2 * INR n * w ^ 2 <= PI / 2 <= (2 * INR n + 1) * w ^ 2) as [W B].
  { generalize (wallis_product (2 * n)) (wallis_falls (2 * n)) (wallis_product (pred (2 * n))) (wallis_falls (pred (2 * n))).
    rewrite <- (S_INR (pred _)). replace (S (pred (2 * n))) with (2 * n)%nat by (destruct n; simpl in *; lia || lra).
    fold w. rewrite mult_INR. simpl INR. intros. assert (0 < w) by (destruct (Req_dec w 0) as [Z | Z]; [rewrite Z in * |]; lra).
    assert (0 < INR n * w) by nra. nra. }
  assert (0 < INR n * w ^ 2) by (apply Rmult_lt_0_compat; nra). set (q := PI / (2 * 2 * INR n * w ^ 2)).
  replace (_ - _) with (ln q / 2).
  - assert (1 <= q <= 1 + / INR n / 2) as Q.
    { split; [apply Rle_div_r | apply Rle_div_l]; try lra. field_simplify; lra. }
    generalize (exp_ineq1_le (ln q)) (@ln_sign q). rewrite exp_ln by lra. cases.
  - unfold q, stirling_rest. generalize (INR_fact_lt_0 n) (INR_fact_lt_0 (2 * n)) (pow_lt 2 n Rlt_0_2). intros.
    assert (ln w = ln PI - ln 2 + ln (INR (fact (2 * n))) - 2 * (INR n * ln 2 + ln (INR (fact n)))) as L.
    { unfold w. rewrite wallis_even, ln_div, ln_pow, !ln_mult, ln_div, ln_pow by (try apply pow_lt; nra). simpl INR. ring. }
    rewrite mult_INR. change (INR 2) with 2. rewrite ln_div, !ln_mult, ln_pow, L by nra. change (INR 2) with 2. field.
Qed.
Lemma stirling_next n : 0 < INR n ->
  / (12 * INR n + 1) - / (12 * INR (S n) + 1) < stirling_rest n - stirling_rest (S n) < / (12 * INR n) - / (12 * INR (S n)).
Proof.
  intro N. assert (1 <= INR n) by (destruct n; [simpl in N | rewrite S_INR; generalize (pos_INR n)]; lra).
  set (t := / (2 * INR n + 1)). assert (t * (2 * INR n + 1) = 1) by (apply Rinv_l; lra). assert (0 < t < 1) by nra.
  assert (forall f f' : R -> R, (forall u, 0 <= u < 1 -> is_derive f u (u ^ 4 * f' u)) -> (forall u, 0 < u < 1 -> 0 < f' u) ->
          f 0 < f t) as G.
  { intros f f' D P. apply rises_strictly; [lra | ..]; intros u ? ?.
    - eapply continuous_by_derivative, is_derive_Reals, D. lra.
    - eapply climbs_strictly_by; [apply is_derive_Reals, D | apply Rmult_lt_0_compat; [apply pow_lt | apply P]]; lra. }
  set (L u := ln (1 + u) - ln (1 - u) - 2 * u). assert (L 0 = 0) by (unfold L; rewrite Rplus_0_r, Rminus_0_r; ring).
  assert (2 / 3 * t ^ 3 < L t < 2 / 3 * t ^ 3 / (1 - t ^ 2)) as [A B].
  { split; [enough (L 0 - 2 / 3 * 0 ^ 3 < L t - 2 / 3 * t ^ 3) by lra
           | enough (2 / 3 * 0 ^ 3 / (1 - 0 ^ 2) - L 0 < 2 / 3 * t ^ 3 / (1 - t ^ 2) - L t) by lra];
      [apply (G (fun u => L u - 2 / 3 * u ^ 3) (fun u => 2 / (1 - u ^ 2)))
      | apply (G (fun u => 2 / 3 * u ^ 3 / (1 - u ^ 2) - L u) (fun u => 4 / 3 / (1 - u ^ 2) ^ 2))]; intros u U;
      first [apply Rdiv_lt_0_compat; [lra | try apply (pow_lt (1 - _)); nra] | unfold L; auto_derive; [nra | field; nra]]. }
  replace (stirling_rest n - _) with (L t / (2 * t)).
  - rewrite S_INR. split; [apply Rlt_div_r | apply Rlt_div_l]; try lra.
    + apply Rle_lt_trans with (2 := A), Rminus_le_0.
      replace (_ - _) with (2 / 3 * t ^ 3 * (24 * INR n - 23) / ((12 * INR n + 1) * (12 * INR n + 13))) by (unfold t; field; lra).
      apply Rdiv_le_0_compat; [generalize (pow_lt t 3) |]; nra.
    + apply Rlt_le_trans with (1 := B), Req_le. unfold t. field. nra.
  - unfold L, stirling_rest. generalize PI_RGT_0 (INR_fact_lt_0 n). intros. rewrite fact_simpl, mult_INR, S_INR.
    replace (1 + t) with (2 * t * (INR n + 1)) by lra. replace (1 - t) with (2 * t * INR n) by lra.
    rewrite !ln_mult by lra. unfold t. field. lra.
Qed.
Lemma stirling_later n k : 0 < INR n ->
  / (12 * INR n + 1) - / (12 * INR (k + n) + 1) <= stirling_rest n - stirling_rest (k + n) <= / (12 * INR n) - / (12 * INR (k + n)).
Proof.
  intro N. induction k; [simpl; lra |]. assert (0 < INR (k + n)) as M by (rewrite plus_INR; generalize (pos_INR k); lra).
  generalize (stirling_next _ M). change (S k + n)%nat with (S (k + n)). lra.
Qed.
Lemma stirling_bounds n : 0 < INR n -> / (12 * INR n + 1) < stirling_rest n < / (12 * INR n).
Proof.
  intro N. assert (0 < INR (S n)) as M by (rewrite S_INR; lra).
  assert (forall e, 0 < e -> / (12 * INR (S n) + 1) <= stirling_rest (S n) + e /\ stirling_rest (S n) <= / (12 * INR (S n)) + e) as B.
  { intros e E. destruct (archimed_cor1 e E) as [k [K P%lt_0_INR]]. generalize (stirling_later _ k M).
    set (m := (k + S n)%nat). assert (INR k < INR m) by (unfold m; rewrite plus_INR; lra). assert (0 < INR m) as Q by lra.
    generalize (stirling_doubled m Q) (stirling_later m m Q). replace (m + m)%nat with (2 * m)%nat by lia.
    rewrite mult_INR. change (INR 2) with 2.
    generalize (Rinv_lt_contravar (INR k) (INR m) ltac:(nra)) (Rinv_0_lt_compat (12 * INR m + 1)) (Rinv_0_lt_compat _ Q)
      (Rinv_le_contravar (12 * INR m) (12 * INR m + 1)) (Rinv_le_contravar (12 * INR m + 1) (12 * (2 * INR m) + 1)).
    rewrite !Rinv_mult. lra. }
  generalize (stirling_next n N) (le_epsilon _ _ (fun e E => proj1 (B e E))) (le_epsilon _ _ (fun e E => proj2 (B e E))).
  lra.
Qed.

(* Robbins's bounds on the factorial. *)
Lemma robbins_below {n} : whole n -> 0 < n ->
  0 < ln (factorial n) - n * ln n + n - ln (2 * PI * n) / 2 - / (12 * n + 1).
Proof.
  intros W P. destruct (as_natural W (Rlt_le _ _ P)) as [k ->]. unfold factorial. rewrite natural_part.
  apply Rlt_Rminus, (stirling_bounds k P).
Qed.
Lemma robbins_above {n} : whole n -> 0 < n -> 0 < / (12 * n) - (ln (factorial n) - n * ln n + n - ln (2 * PI * n) / 2).
Proof.
  intros W P. destruct (as_natural W (Rlt_le _ _ P)) as [k ->]. unfold factorial. rewrite natural_part.
  apply Rlt_Rminus, (stirling_bounds k P).
Qed.

Lemma robbins_within {n l h} : whole n -> 0 < n -> l <= / (12 * n + 1) -> / (12 * n) <= h ->
  l <= ln (factorial n) - n * ln n + n - ln (2 * PI * n) / 2 <= h.
Proof. intros W P. generalize (robbins_below W P) (robbins_above W P). lra. Qed.

Lemma factorial_by_rest {n} : factorial n =
  exp (ln (factorial n) - n * ln n + n - ln (2 * PI * n) / 2 + n * ln n - n + ln (2 * PI * n) / 2).
Proof. rewrite <- (exp_ln (factorial n)) at 1 by (generalize (@factorial_at_least_1 n); lra). f_equal. ring. Qed.
