Lemma derivative_equal {f x d e} : derivable_pt_lim f x d -> d = e -> derivable_pt_lim f x e.
Proof. now intros ? <-. Qed.

Lemma derivative_through g {f x d e} : derivable_pt_lim f x d -> derivable_pt_lim g (f x) e ->
  derivable_pt_lim (fun t => g (f t)) x (e * d).
Proof. apply derivable_pt_lim_comp. Qed.

Lemma derivative_constant c x : derivable_pt_lim (fun _ => c) x 0.
Proof. apply derivable_pt_lim_const. Qed.

Lemma derivative_variable x : derivable_pt_lim (fun t => t) x 1.
Proof. apply derivable_pt_lim_id. Qed.

Lemma derivative_opposite {f x d} : derivable_pt_lim f x d -> derivable_pt_lim (fun t => - f t) x (- d).
Proof. apply derivable_pt_lim_opp. Qed.

Lemma derivative_plus {f g x d e} : derivable_pt_lim f x d -> derivable_pt_lim g x e ->
  derivable_pt_lim (fun t => f t + g t) x (d + e).
Proof. apply derivable_pt_lim_plus. Qed.

Lemma derivative_times {f g x d e} : derivable_pt_lim f x d -> derivable_pt_lim g x e ->
  derivable_pt_lim (fun t => f t * g t) x (d * g x + f x * e).
Proof. apply derivable_pt_lim_mult. Qed.

Lemma derivative_inverse {f x d} : derivable_pt_lim f x d -> f x <> 0 ->
  derivable_pt_lim (fun t => / f t) x (- (/ f x) ^ 2 * d).
Proof. intros D ?. apply (derivative_through Rinv D), is_derive_Reals. auto_derive; [easy | now field]. Qed.

Lemma derivative_pow n {f x d} : derivable_pt_lim f x d ->
  derivable_pt_lim (fun t => f t ^ n) x (IZR (Z.of_nat n) * f x ^ pred n * d).
Proof. intro D. rewrite <- INR_IZR_INZ. apply (derivative_through (fun t => t ^ n) D), derivable_pt_lim_pow. Qed.

Lemma derivative_exp {f x d} : derivable_pt_lim f x d -> derivable_pt_lim (fun t => exp (f t)) x (exp (f x) * d).
Proof. intro D. apply (derivative_through exp D), derivable_pt_lim_exp. Qed.

Lemma derivative_ln {f x d} : derivable_pt_lim f x d -> 0 < f x -> derivable_pt_lim (fun t => ln (f t)) x (/ f x * d).
Proof. intros D ?. now apply (derivative_through ln D), derivable_pt_lim_ln. Qed.

Lemma derivative_sqrt {f x d} : derivable_pt_lim f x d -> 0 < f x ->
  derivable_pt_lim (fun t => sqrt (f t)) x (/ (2 * sqrt (f x)) * d).
Proof. intros D ?. now apply (derivative_through sqrt D), derivable_pt_lim_sqrt. Qed.

Lemma derivative_power y {f x d} : derivable_pt_lim f x d -> 0 < f x ->
  derivable_pt_lim (fun t => power (f t) y) x (y * (power (f x) y / f x) * d).
Proof.
  intros D P. apply (derivative_through (fun t => power t y) D), is_derive_Reals.
  apply (is_derive_ext_loc (fun t => exp (y * ln t))).
  - apply (filter_imp (fun t => 0 < t)); [intros; now rewrite power_as_exp | now apply open_gt].
  - rewrite power_as_exp by easy. auto_derive; [easy | field; lra].
Qed.

Lemma continuous_by_derivative {f x d} : derivable_pt_lim f x d -> continuity_pt f x.
Proof. intro. apply derivable_continuous_pt. now exists d. Qed.

Lemma continuous_through g {f x} : continuity_pt f x -> continuity_pt g (f x) -> continuity_pt (fun t => g (f t)) x.
Proof. apply continuity_pt_comp. Qed.

Lemma continuous_constant c x : continuity_pt (fun _ => c) x.
Proof. now apply continuity_pt_const. Qed.

Lemma continuous_variable x : continuity_pt (fun t => t) x.
Proof. apply continuity_pt_id. Qed.

Lemma continuous_opposite {f x} : continuity_pt f x -> continuity_pt (fun t => - f t) x.
Proof. apply continuity_pt_opp. Qed.

Lemma continuous_plus {f g x} : continuity_pt f x -> continuity_pt g x -> continuity_pt (fun t => f t + g t) x.
Proof. apply continuity_pt_plus. Qed.

Lemma continuous_times {f g x} : continuity_pt f x -> continuity_pt g x -> continuity_pt (fun t => f t * g t) x.
Proof. apply continuity_pt_mult. Qed.

Lemma continuous_inverse {f x} : continuity_pt f x -> f x <> 0 -> continuity_pt (fun t => / f t) x.
Proof. apply continuity_pt_inv. Qed.

Lemma continuous_pow n {f x} : continuity_pt f x -> continuity_pt (fun t => f t ^ n) x.
Proof. intro C. exact (continuous_through _ C (continuous_by_derivative (derivable_pt_lim_pow _ n))). Qed.

Lemma continuous_exp {f x} : continuity_pt f x -> continuity_pt (fun t => exp (f t)) x.
Proof. intro C. exact (continuous_through _ C (continuous_by_derivative (derivable_pt_lim_exp _))). Qed.

Lemma continuous_ln {f x} : continuity_pt f x -> 0 < f x -> continuity_pt (fun t => ln (f t)) x.
Proof. intros C P. exact (continuous_through _ C (continuous_by_derivative (derivable_pt_lim_ln _ P))). Qed.

Lemma continuous_sqrt {f x} : continuity_pt f x -> 0 <= f x -> continuity_pt (fun t => sqrt (f t)) x.
Proof. intros C P. exact (continuous_through _ C (continuity_pt_sqrt _ P)). Qed.

Lemma continuous_power y {f x} : continuity_pt f x -> 0 < f x -> continuity_pt (fun t => power (f t) y) x.
Proof.
  intros C P. exact (continuous_through _ C (continuous_by_derivative (derivative_power y (derivative_variable _) P))).
Qed.

Lemma continuous_root y {f x} : continuity_pt f x -> 0 <= f x -> 0 < y - Rfloor y -> 0 < y ->
  continuity_pt (fun t => power (f t) y) x.
Proof.
  intros C [P | Z] F Y; [now apply continuous_power |].
  apply (continuous_through (fun t => power t y) C). rewrite <- Z. intros eps E.
  exists (exp (ln eps / y)). split; [apply exp_pos |]. intros t [_ T]. simpl in *. unfold R_dist in *.
  rewrite (@power_of_0 0), Rminus_0_r in * by easy. destruct (Rlt_dec 0 t).
  - rewrite Rabs_pos_eq in * by (try apply power_nonnegative; lra). rewrite power_as_exp, <- (exp_ln eps) by easy.
    apply exp_increasing. apply ln_increasing in T; [| easy]. rewrite ln_exp in T.
    rewrite Rmult_comm. now apply Rlt_div_r.
  - unfold power. destruct Rlt_dec; [easy |]. destruct Req_EM_T; [lra | now rewrite Rabs_R0].
Qed.

Lemma continuous_abs {f x} : continuity_pt f x -> continuity_pt (fun t => Rabs (f t)) x.
Proof. intro C. exact (continuous_through _ C (Rcontinuity_abs _)). Qed.

Lemma continuous_min {f g x} : continuity_pt f x -> continuity_pt g x -> continuity_pt (fun t => Rmin (f t) (g t)) x.
Proof.
  intros F G. eapply continuity_pt_ext; [intro; symmetry; apply min_by_abs |].
  exact (continuous_times (continuous_plus (continuous_plus F G)
    (continuous_opposite (continuous_abs (continuous_plus F (continuous_opposite G))))) (continuous_constant _ x)).
Qed.

Lemma continuous_max {f g x} : continuity_pt f x -> continuity_pt g x -> continuity_pt (fun t => Rmax (f t) (g t)) x.
Proof.
  intros F G. eapply continuity_pt_ext; [intro; symmetry; apply max_by_abs |].
  exact (continuous_times (continuous_plus (continuous_plus F G)
    (continuous_abs (continuous_plus F (continuous_opposite G)))) (continuous_constant _ x)).
Qed.

Definition climbs (f : R -> R) (x : R) := exists d, derivable_pt_lim f x d /\ 0 <= d.
Definition climbs_strictly (f : R -> R) (x : R) := exists d, derivable_pt_lim f x d /\ 0 < d.

Lemma climbs_by {f x d} : derivable_pt_lim f x d -> 0 <= d -> climbs f x.
Proof. now exists d. Qed.

Lemma climbs_strictly_by {f x d} : derivable_pt_lim f x d -> 0 < d -> climbs_strictly f x.
Proof. now exists d. Qed.

Lemma mean_value (P : R -> Prop) {f a b} : 0 < b - a -> (forall t, 0 <= t - a -> 0 <= b - t -> continuity_pt f t) ->
  (forall t, 0 < t - a -> 0 < b - t -> exists d, derivable_pt_lim f t d /\ P d) -> exists d, P d /\ f b - f a = d * (b - a).
Proof.
  intros L C D. assert (forall t, a < t < b -> derivable_pt f t) as F.
  { intros t T. apply ex_derive_Reals_0. destruct (D t) as [d [? _]]; [lra .. |]. exists d. now apply is_derive_Reals. }
  destruct (MVT f id a b F (fun t _ => derivable_pt_id t)) as [c [I E]];
    [lra | intros; apply C; lra | intros; apply continuity_pt_id |].
  destruct (D c) as [d [S ?]]; [lra .. |]. exists d. split; [easy |].
  rewrite (derive_pt_eq_0 _ _ _ _ S), derive_pt_id in E. unfold id in E. lra.
Qed.

Lemma rises {f a b} : 0 <= b - a -> (forall t, 0 <= t - a -> 0 <= b - t -> continuity_pt f t) ->
  (forall t, 0 < t - a -> 0 < b - t -> climbs f t) -> f a <= f b.
Proof.
  intros [L | L] C D; [| replace b with a; lra]. destruct (mean_value (fun d => 0 <= d) L C D) as [d ?]. nra.
Qed.

Lemma rises_strictly {f a b} : 0 < b - a -> (forall t, 0 <= t - a -> 0 <= b - t -> continuity_pt f t) ->
  (forall t, 0 < t - a -> 0 < b - t -> climbs_strictly f t) -> f a < f b.
Proof. intros L C D. destruct (mean_value (fun d => 0 < d) L C D) as [d ?]. nra. Qed.

Lemma rises_anyway {f a b} : 0 <= b - a -> (forall t, 0 <= t - a -> 0 <= b - t -> continuity_pt f t) ->
  (forall t, 0 < t - a -> 0 < b - t -> climbs_strictly f t) -> f a <= f b.
Proof. intros [L | L] C D; [now apply Rlt_le, rises_strictly | replace b with a; lra]. Qed.

Lemma rises_by {f f' : R -> R} {a b} : a <= b -> (forall t, a <= t <= b -> derivable_pt_lim f t (f' t)) ->
  (forall t, a <= t <= b -> 0 <= f' t) -> f a <= f b.
Proof.
  intros L D P. apply rises; [lra | ..]; intros t ? ?.
  - eapply continuous_by_derivative, D; lra.
  - eapply climbs_by; [apply D | apply P]; lra.
Qed.

Definition integrates_to (f : R -> R) (a b v : R) := is_RInt f a b v.

Lemma integral_has_value {f a b v} : integrates_to f a b v -> RInt f a b = v :> R.
Proof. apply (is_RInt_unique f). Qed.

Lemma integrable_by_value {f a b v} : integrates_to f a b v -> ex_RInt f a b.
Proof. now exists v. Qed.

Lemma integrable_if_continuous {f : R -> R} {a b} :
  (forall t, 0 <= t - Rmin a b -> 0 <= Rmax a b - t -> continuity_pt f t) -> ex_RInt f a b.
Proof. intro C. apply (ex_RInt_continuous f). intros. apply continuity_pt_filterlim, C; lra. Qed.

Lemma integral_empty {f a b} : b - a = 0 -> integrates_to f a b 0.
Proof. intro. replace b with a by lra. apply (is_RInt_point f). Qed.

Lemma integral_backwards {f a b v} : integrates_to f b a v -> integrates_to f a b (- v).
Proof. apply (is_RInt_swap f). Qed.

Lemma integral_in_two {f a b c v w} : integrates_to f a b v -> integrates_to f b c w -> integrates_to f a c (v + w).
Proof. apply (is_RInt_Chasles f). Qed.

Lemma integral_by_primitive (F g : R -> R) {f : R -> R} {a b} :
  (forall t, 0 <= t - a -> 0 <= b - t -> continuity_pt g t) ->
  (forall t, 0 <= t - a -> 0 <= b - t -> derivable_pt_lim F t (g t)) ->
  (forall t, 0 < t - a -> 0 < b - t -> f t = g t) -> 0 <= b - a -> integrates_to f a b (F b - F a).
Proof.
  intros C D E L. apply (is_RInt_ext g); [| apply (is_RInt_derive F g)]; rewrite Rmin_left, Rmax_right by lra; intros.
  - symmetry. apply E; lra.
  - apply is_derive_Reals, D; lra.
  - apply continuity_pt_filterlim, C; lra.
Qed.

Lemma integral_by_global_primitive (F g : R -> R) {f : R -> R} {a b} : (forall t, continuity_pt g t) ->
  (forall t, derivable_pt_lim F t (g t)) -> (forall t, f t = g t) -> integrates_to f a b (F b - F a).
Proof.
  intros C D E. apply (is_RInt_ext g); [| apply (is_RInt_derive F g)]; intros.
  - symmetry. apply E.
  - apply is_derive_Reals, D.
  - apply continuity_pt_filterlim, C.
Qed.
