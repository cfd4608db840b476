Definition bell (t : R) := exp (- t ^ 2 / 2).
Definition density (t : R) := bell t / sqrt (2 * PI).

Lemma root_of_two_pi : 0 < sqrt (2 * PI).
Proof. apply sqrt_lt_R0. generalize PI_RGT_0; lra. Qed.

Lemma density_positive t : 0 < density t.
Proof. apply Rdiv_lt_0_compat; [apply exp_pos | apply root_of_two_pi]. Qed.

Lemma density_slope t : derivable_pt_lim density t (- t * density t).
Proof.
  apply is_derive_Reals. unfold density, bell. pose proof root_of_two_pi. auto_derive; [easy |].
  simpl. unfold Rdiv. field. lra.
Qed.

Lemma density_integrable a b : ex_RInt density a b.
Proof. apply integrable_if_continuous. intros. exact (continuous_by_derivative (density_slope _)). Qed.

Lemma Phi_slope x : derivable_pt_lim Phi x (density x).
Proof.
  rewrite <- (Rplus_0_l (density x)). apply (derivative_plus (derivative_constant _ x)), is_derive_Reals.
  apply (is_derive_RInt density _ 0).
  - apply filter_forall. intro. apply (RInt_correct density), density_integrable.
  - apply continuity_pt_filterlim. exact (continuous_by_derivative (density_slope _)).
Qed.

Lemma derivative_Phi {f x d} : derivable_pt_lim f x d -> derivable_pt_lim (fun t => Phi (f t)) x (density (f x) * d).
Proof. intro D. apply (derivative_through Phi D), Phi_slope. Qed.

Lemma continuous_Phi {f x} : continuity_pt f x -> continuity_pt (fun t => Phi (f t)) x.
Proof. intro C. exact (continuous_through _ C (continuous_by_derivative (Phi_slope _))). Qed.

Lemma Phi_of_0 {a} : a = 0 -> Phi a = 1 / 2.
Proof. intros ->. unfold Phi. rewrite RInt_point. apply Rplus_0_r. Qed.

Lemma Phi_grows {a b} : a <= b -> Phi a <= Phi b.
Proof. intro L. apply (rises_by (f' := density) L); intros; [apply Phi_slope | apply Rlt_le, density_positive]. Qed.

Lemma flat {f} x : (forall t, derivable_pt_lim f t 0) -> f x = f 0.
Proof.
  intro D. destruct (MVT_abs f (fun _ => 0) 0 x) as [c [E _]]; [auto |].
  rewrite Rabs_R0, Rmult_0_l in E. apply Rabs_eq_0 in E. lra.
Qed.

Lemma Phi_mirrored {a b} : a = - b -> Phi a = 1 - Phi b.
Proof.
  intros ->. enough (Phi (- b) + Phi b = Phi (- 0) + Phi 0) as E by (rewrite (@Phi_of_0 0), (@Phi_of_0 (- 0)) in E; lra).
  apply (@flat (fun t => Phi (- t) + Phi t)). intro t.
  apply (derivative_equal (derivative_plus (derivative_Phi (derivative_opposite (derivative_variable t))) (Phi_slope t))).
  unfold density, bell. replace ((- t) ^ 2) with (t ^ 2); ring.
Qed.

(* The Gaussian integral: (Phi x - 1/2)^2 and an integral that vanishes at infinity add up to a constant. *)
Definition deficit (x t : R) := exp (- x ^ 2 * (1 + t ^ 2) / 2) / (1 + t ^ 2).
Lemma deficit_integrable x : ex_RInt (deficit x) 0 1.
Proof.
  apply (ex_RInt_continuous (deficit x)). intros t _. apply (ex_derive_continuous (deficit x)).
  unfold deficit. auto_derive. nra.
Qed.
Lemma deficit_slope x t : is_derive (fun u => deficit u t) x (- x * (bell x * bell (x * t))).
Proof.
  unfold deficit, bell. auto_derive; [easy |]. rewrite <- exp_plus.
  replace (- x ^ 2 / 2 + - (x * t) ^ 2 / 2) with (- (x * (x * 1)) * (1 + t * (t * 1)) * / 2) by field. field. nra.
Qed.
Lemma deficit_total_slope x :
  derivable_pt_lim (fun u => RInt (deficit u) 0 1) x (- (2 * PI) * density x * (Phi x - 1 / 2)).
Proof.
  apply (derivative_equal (d := RInt (fun t => Derive (fun u => deficit u t) x) 0 1)).
  - apply is_derive_Reals, (is_derive_RInt_param deficit).
    + apply filter_forall. intros. eexists. apply deficit_slope.
    + intros t _. eapply continuity_2d_pt_ext; [intros; symmetry; apply is_derive_unique, deficit_slope |].
      assert (forall u, continuity_pt bell u) as B.
      { intro. apply continuity_pt_filterlim, (ex_derive_continuous bell). unfold bell. now auto_derive. }
      repeat first [ apply continuity_2d_pt_id1 | apply continuity_2d_pt_id2 | apply continuity_2d_pt_opp
                   | apply continuity_2d_pt_mult | apply (continuity_1d_2d_pt_comp bell); [apply B |] ].
    + apply filter_forall, deficit_integrable.
  - apply integral_has_value.
    replace (_ * (Phi x - 1 / 2)) with (- (2 * PI) * density x * Phi (x * 1) - - (2 * PI) * density x * Phi (x * 0))
      by (rewrite Rmult_1_r, (@Phi_of_0 (x * 0)); ring).
    apply (integral_by_global_primitive (fun t => - (2 * PI) * density x * Phi (x * t))
                                        (fun t => - (2 * PI) * density x * (density (x * t) * x))); intro t;
      pose proof (derivative_times (derivative_constant x t) (derivative_variable t)) as L.
    + exact (continuous_times (continuous_constant _ t) (continuous_times
        (continuous_by_derivative (derivative_through density L (density_slope _))) (continuous_constant _ t))).
    + apply (derivative_equal (derivative_times (derivative_constant _ t) (derivative_Phi L))). ring.
    + etransitivity; [apply is_derive_unique, deficit_slope |]. unfold density. pose proof root_of_two_pi.
      rewrite <- (sqrt_sqrt (2 * PI)) at 1 by (generalize PI_RGT_0; lra). field. lra.
Qed.
Lemma gaussian_balance x : PI * (Phi x - 1 / 2) ^ 2 + RInt (deficit x) 0 1 = PI / 4.
Proof.
  rewrite (@flat (fun x => PI * (Phi x - 1 / 2) ^ 2 + RInt (deficit x) 0 1)).
  - rewrite Phi_of_0, (@integral_has_value _ 0 1 (atan 1 - atan 0)), atan_1, atan_0; [field | | easy].
    apply (integral_by_global_primitive atan (fun t => / (1 + t ^ 2))); intro t.
    + apply continuity_pt_filterlim, (ex_derive_continuous (fun t => / (1 + t ^ 2))). auto_derive. nra.
    + apply derivable_pt_lim_atan.
    + unfold deficit. rewrite exp_of_0; lra.
  - intro t. apply (derivative_equal (derivative_plus (derivative_times (derivative_constant PI t)
      (derivative_pow 2 (derivative_plus (Phi_slope t) (derivative_constant (- (1 / 2)) t)))) (deficit_total_slope t))).
    simpl. ring.
Qed.
Lemma deficit_small x : 0 <= RInt (deficit x) 0 1 <= bell x.
Proof.
  assert (forall t, 0 <= deficit x t <= bell x) as B.
  { intro t. unfold deficit. split; [apply Rdiv_le_0_compat; [apply Rlt_le, exp_pos | nra] |].
    apply Rle_div_l; [nra |]. apply Rle_trans with (bell x); [apply exp_grows; nra |].
    generalize (exp_pos (- x ^ 2 / 2)). unfold bell. nra. }
  split; [apply RInt_ge_0; [lra | apply deficit_integrable | intros; apply B] |].
  apply Rle_trans with (RInt (fun _ => bell x) 0 1).
  - apply RInt_le; [lra | apply deficit_integrable | apply ex_RInt_const | intros; apply B].
  - rewrite RInt_const. change ((1 - 0) * bell x <= bell x). lra.
Qed.

Lemma Phi_within {a} : 0 <= Phi a <= 1.
Proof.
  generalize (gaussian_balance a) (deficit_small a) PI_RGT_0. intros.
  assert ((Phi a - 1 / 2) ^ 2 <= 1 / 4) by nra. nra.
Qed.

Lemma Phi_at_most_1 {a} : Phi a <= 1.
Proof. apply Phi_within. Qed.

Lemma Phi_positive {a} : 0 < Phi a.
Proof.
  apply Rle_lt_trans with (Phi (a - 1)); [apply Phi_within |]. apply rises_strictly; [lra | ..]; intros t _ _.
  - exact (continuous_by_derivative (Phi_slope t)).
  - exact (climbs_strictly_by (Phi_slope t) (density_positive t)).
Qed.

Lemma density_below_bell t : density t <= bell t.
Proof.
  apply Rle_div_l; [apply root_of_two_pi |]. enough (1 <= sqrt (2 * PI)) by (generalize (exp_pos _ : 0 < bell t); nra).
  rewrite <- sqrt_1 at 1. apply sqrt_le_1_alt. generalize PI2_1; lra.
Qed.

Lemma tail_below_bell t : 0 < t -> Phi (- t) <= bell t.
Proof.
  intro T. rewrite (@Phi_mirrored (- t) t) by easy.
  generalize (gaussian_balance t) (deficit_small t) PI2_1 (@Phi_at_most_1 t) (Phi_grows (Rlt_le _ _ T)).
  rewrite (@Phi_of_0 0) by easy. intros. assert (1 <= PI * Phi t) by nra. nra.
Qed.

Lemma Phi_tail_vanishes : tends (fun t => Phi (- t)) 0.
Proof.
  apply (is_lim_le_le_loc (fun _ => 0) bell); [| apply is_lim_const |].
  - exists 0. intros t T. split; [apply Phi_within | now apply tail_below_bell].
  - apply exp_of_falling, (limit_times _ (opposite_of_growing (pow_of_growing 1 grows_itself)) tends_constant).
    infinite_result Rlt_0_1.
Qed.

Lemma Phi_of_falling {f} : falls f -> tends (fun t => Phi (f t)) 0.
Proof.
  intro F. apply (is_lim_ext (fun t => Phi (- - f t))); [intro; f_equal; ring |].
  exact (of_growing _ Phi_tail_vanishes (opposite_of_falling F)).
Qed.

Lemma Phi_of_growing {f} : grows f -> tends (fun t => Phi (f t)) 1.
Proof.
  intro F. apply (is_lim_ext (fun t => 1 - Phi (- f t))); [intro; symmetry; apply Phi_mirrored; ring |].
  exact (tends_equal (is_lim_minus' _ _ _ _ _ tends_constant (of_growing _ Phi_tail_vanishes F)) (Rminus_0_r 1)).
Qed.

(* The density, the upper tail, and its repeated integrals. Their ratios give the tail's continued fraction. *)
Fixpoint upper_tail (n : nat) (x : R) : R :=
  match n with O => density x | S O => Phi (- x) | S (S k as m) => (upper_tail k x - x * upper_tail m x) / INR m end.
Lemma tail_next n x : upper_tail (S (S n)) x = (upper_tail n x - x * upper_tail (S n) x) / INR (S n).
Proof. reflexivity. Qed.
Lemma by_pairs (P : nat -> Prop) : P O -> P 1%nat -> (forall n, P n -> P (S n) -> P (S (S n))) -> forall n, P n.
Proof. intros A B next n. enough (P n /\ P (S n)) by easy. induction n; intuition. Qed.
Lemma tail_slope x : forall n, derivable_pt_lim (upper_tail (S n)) x (- upper_tail n x).
Proof.
  assert (derivable_pt_lim (upper_tail 1) x (- upper_tail 0 x)) as A.
  { apply (derivative_equal (derivative_Phi (derivative_opposite (derivative_variable x)))).
    simpl. unfold density, bell. replace ((- x) ^ 2) with (x ^ 2); ring. }
  pose proof (fun n d e (D : derivable_pt_lim (upper_tail n) x d) (E : derivable_pt_lim (upper_tail (S n)) x e) => derivative_times
    (derivative_plus D (derivative_opposite (derivative_times (derivative_variable x) E))) (derivative_constant (/ INR (S n)) x)) as N.
  apply by_pairs; [easy | apply (derivative_equal (N O _ _ (density_slope x) A)); simpl; field |].
  intros n D E. apply (derivative_equal (N _ _ _ D E)). rewrite tail_next, !S_INR. generalize (pos_INR n). intro. field. lra.
Qed.
Lemma tail_vanishes : forall n k, tends (fun t => t ^ k * upper_tail n t) 0.
Proof.
  assert (forall f k, (forall t, 0 < t -> 0 <= f t <= bell t) -> tends (fun t => t ^ k * f t) 0) as G.
  { intros f k B. apply (is_lim_le_le_loc (fun _ => 0) (fun t => exp (- t)));
      [| apply is_lim_const | exact (exp_of_falling (opposite_of_growing grows_itself))].
    exists (2 * INR k + 2). intros t T. pose proof (pos_INR k). assert (0 < t) as P by lra.
    assert (0 < t ^ k <= exp (INR k * t)).
    { split; [now apply pow_lt |]. rewrite <- Rpower_pow by easy. apply exp_grows.
      generalize (exp_ineq1_le (ln t)). rewrite exp_ln by easy. nra. }
    specialize (B t P). split; [nra |]. apply Rle_trans with (exp (INR k * t) * bell t); [nra |].
    unfold bell. rewrite <- exp_plus. apply exp_grows. nra. }
  apply (by_pairs (fun n => forall k, tends _ 0)); [intro; apply G; intros t T .. |].
  - split; [apply Rlt_le, density_positive | apply density_below_bell].
  - split; [apply Phi_within | now apply tail_below_bell].
  - intros n A B k. apply (is_lim_ext (fun t => (t ^ k * upper_tail n t - t ^ S k * upper_tail (S n) t) * / INR (S n))).
    + intro. rewrite tail_next. unfold Rdiv. cbn [pow]. ring.
    + eapply tends_equal; [exact (tends_times (is_lim_minus' _ _ _ _ _ (A k) (B (S k))) tends_constant) | ring].
Qed.
Lemma tail_positive n : forall x, 0 < upper_tail n x.
Proof.
  induction n; intro x; [apply density_positive |].
  apply (descends_strictly (s := 0) (continuous_by_derivative (tail_slope x n)) (tail_vanishes (S n) 0)); intros t _.
  - apply (climbs_strictly_by (derivative_opposite (tail_slope t n))). rewrite Ropp_involutive. apply IHn.
  - rewrite pow_O. lra.
Qed.

Fixpoint tail_ratio (n : nat) (u : R) : R :=
  match n with O => Phi u / density u | S k => (/ tail_ratio k u + u) / IZR (Z.of_nat n) end.
Fixpoint continued_fraction (n k : nat) (u r : R) : R :=
  match n with O => r | S m => / (IZR (Z.of_nat (S k)) * continued_fraction m (S k) u r - u) end.
Lemma tail_ratio_positive n u : 0 < tail_ratio n u.
Proof.
  enough (tail_ratio n u = upper_tail (S n) (- u) / upper_tail n (- u)) as -> by (apply Rdiv_lt_0_compat; apply tail_positive).
  induction n; [simpl; rewrite Ropp_involutive; unfold density, bell; do 3 f_equal; field |].
  cbn [tail_ratio]. rewrite IHn, tail_next, <- INR_IZR_INZ. field.
  generalize (tail_positive n (- u)) (tail_positive (S n) (- u)) (S_INR n) (pos_INR n). lra.
Qed.
Lemma tail_ratio_next n u : / tail_ratio n u = IZR (Z.of_nat (S n)) * tail_ratio (S n) u - u.
Proof. cbn [tail_ratio]. set (v := / _). rewrite <- INR_IZR_INZ. field. now apply not_0_INR. Qed.
Lemma tail_ratio_within n {u} : u <= -1 -> 0 <= tail_ratio n u <= 1.
Proof.
  generalize (tail_ratio_next n u) (tail_ratio_positive n u) (tail_ratio_positive (S n) u) (pos_INR (S n)).
  rewrite <- INR_IZR_INZ. intros E P **. assert (1 <= / tail_ratio n u) by nra. generalize (Rinv_r _ (Rgt_not_eq _ _ P)). nra.
Qed.
Lemma Phi_by_fraction n {u} : Phi u = density u * continued_fraction n 0 u (tail_ratio n u).
Proof.
  assert (forall k, continued_fraction n k u (tail_ratio (k + n) u) = tail_ratio k u) as E.
  { induction n; intro k; [now rewrite Nat.add_0_r |].
    cbn [continued_fraction]. now rewrite <- Nat.add_succ_comm, IHn, <- tail_ratio_next, Rinv_inv. }
  rewrite (E O : continued_fraction n 0 u (tail_ratio n u) = _). simpl. field. apply Rgt_not_eq, density_positive.
Qed.

(* Phi u = 1/2 + density u (u + u^3/3 + u^5/15 + ...), in Horner's form, with a bound on the rest. *)
Fixpoint horner (n k : nat) (s : R) : R :=
  match n with O => 0 | S m => 1 + s / IZR (Z.of_nat (S (S k))) * horner m (S (S k)) s end.
Fixpoint horner_rest (n k : nat) (s : R) : R :=
  match n with O => IZR (Z.of_nat k) | S m => s / IZR (Z.of_nat (S (S k))) * horner_rest m (S (S k)) s end.
Lemma horner_slope n : forall k t, derivable_pt_lim (fun u => u ^ S k * horner n (S k) (u ^ 2)) t
  (t ^ k * (INR (S k) + t ^ 2 * horner n (S k) (t ^ 2) - horner_rest n (S k) (t ^ 2))).
Proof.
  induction n; intros k t; cbn [horner horner_rest]; rewrite <- INR_IZR_INZ; apply is_derive_Reals.
  - apply (is_derive_ext (fun _ => 0)); [intro; now rewrite Rmult_0_r |]. auto_derive; [easy | ring].
  - set (c := INR (S (S (S k)))). assert (c <> 0) by now apply not_0_INR.
    apply (is_derive_ext (fun u => u ^ S k + / c * (u ^ S (S (S k)) * horner n (S (S (S k))) (u ^ 2)))); [intro; simpl; now field |].
    apply is_derive_Reals, (derivative_equal (derivative_plus (derivable_pt_lim_pow t (S k))
      (derivative_times (derivative_constant (/ c) t) (IHn (S (S k)) t)))).
    fold c. cbn [pow pred]. now field.
Qed.
Lemma horner_rest_grows n {s r} : 0 <= s <= r -> forall k, 0 <= horner_rest n k s <= horner_rest n k r.
Proof.
  intro L. induction n; intro k; cbn [horner_rest]; rewrite <- INR_IZR_INZ; [generalize (pos_INR k); lra |].
  assert (0 < / INR (S (S k))) by (apply Rinv_0_lt_compat, lt_0_INR; lia).
  assert (0 <= s / INR (S (S k)) <= r / INR (S (S k))) by (unfold Rdiv; nra). specialize (IHn (S (S k))). nra.
Qed.
Lemma Phi_by_series n {u m e} : - m <= u -> u <= m -> m * horner_rest n 1 (m ^ 2) <= e ->
  - e <= Phi u - (1 / 2 + density u * (u * horner n 1 (u ^ 2))) <= e.
Proof.
  intros A B E. apply Rabs_le_between. rewrite <- (pow_1 u) at 3.
  destruct (MVT_abs (fun u => Phi u - (1 / 2 + density u * (u ^ 1 * horner n 1 (u ^ 2))))
                    (fun t => density t * horner_rest n 1 (t ^ 2)) 0 u) as [c [M C]].
  - intros t _. apply (derivative_equal (derivative_plus (Phi_slope t) (derivative_opposite
      (derivative_plus (derivative_constant _ t) (derivative_times (density_slope t) (horner_slope n 0 t)))))). simpl. ring.
  - rewrite (@Phi_of_0 0) in M by easy. replace (1 / 2 - _) with 0 in M by ring. rewrite !Rminus_0_r in M. rewrite M.
    assert (- m <= c <= m) by (generalize (@min_cases 0 u) (@max_cases 0 u); cases).
    assert (0 <= c ^ 2 <= m ^ 2) as S by nra. pose proof (horner_rest_grows n S 1). pose proof (density_positive c).
    assert (density c <= 1) by (apply (Rle_trans _ _ _ (density_below_bell c)); rewrite <- exp_0; apply exp_grows; nra).
    assert (0 <= density c * horner_rest n 1 (c ^ 2) <= horner_rest n 1 (m ^ 2)) by nra.
    rewrite Rabs_pos_eq by easy. generalize (Rabs_pos u) (Rabs_le u m). nra.
Qed.
