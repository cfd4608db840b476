Definition plus_infinity := p_infty.
Definition minus_infinity := m_infty.
Definition tends (f : R -> R) (l : R) := is_lim f p_infty l.
Definition grows (f : R -> R) := is_lim f p_infty p_infty.
Definition falls (f : R -> R) := is_lim f p_infty m_infty.

Lemma tends_equal {f a b} : tends f a -> a = b -> tends f b.
Proof. now intros ? <-. Qed.

Lemma tends_constant {c} : tends (fun _ => c) c.
Proof. apply is_lim_const. Qed.

Lemma grows_itself : grows (fun t => t).
Proof. apply is_lim_id. Qed.

Lemma limit_plus (c : Rbar) {f g a b} : is_lim f p_infty a -> is_lim g p_infty b -> is_Rbar_plus a b c ->
  is_lim (fun t => f t + g t) p_infty c.
Proof. apply is_lim_plus. Qed.

Lemma limit_times (c : Rbar) {f g a b} : is_lim f p_infty a -> is_lim g p_infty b -> is_Rbar_mult a b c ->
  is_lim (fun t => f t * g t) p_infty c.
Proof. intros F G C. exact (filterlim_comp_2 f g Rmult F G (filterlim_Rbar_mult _ _ _ C)). Qed.

(* The result of an operation with an infinite operand, given the sign of the other. *)
Ltac infinite_result sign :=
  generalize sign; clear; intro; unfold is_Rbar_mult, Rbar_mult';
  try (destruct Rle_dec; [destruct Rle_lt_or_eq_dec |]); reflexivity || (exfalso; lra).

Lemma tends_plus {f g a b} : tends f a -> tends g b -> tends (fun t => f t + g t) (a + b).
Proof. apply is_lim_plus'. Qed.

Lemma tends_times {f g a b} : tends f a -> tends g b -> tends (fun t => f t * g t) (a * b).
Proof. intros F G. now apply (limit_times _ F G). Qed.

Lemma tends_through {g f l} : continuity_pt g l -> tends f l -> tends (fun t => g (f t)) (g l).
Proof. intros C%continuity_pt_filterlim F. exact (filterlim_comp _ _ _ f g _ _ _ F C). Qed.

Lemma of_growing g {f l} : is_lim g p_infty l -> grows f -> is_lim (fun t => g (f t)) p_infty l.
Proof. intros G F. exact (filterlim_comp _ _ _ f g _ _ _ F G). Qed.

Lemma of_falling g {f l} : is_lim g m_infty l -> falls f -> is_lim (fun t => g (f t)) p_infty l.
Proof. intros G F. exact (filterlim_comp _ _ _ f g _ _ _ F G). Qed.

Lemma opposite_of_growing {f} : grows f -> falls (fun t => - f t).
Proof. apply (is_lim_opp f p_infty p_infty). Qed.

Lemma opposite_of_falling {f} : falls f -> grows (fun t => - f t).
Proof. apply (is_lim_opp f p_infty m_infty). Qed.

Lemma inverse_of_growing {f} : grows f -> tends (fun t => / f t) 0.
Proof. intro. now apply (is_lim_inv f p_infty p_infty). Qed.

Lemma inverse_of_falling {f} : falls f -> tends (fun t => / f t) 0.
Proof. intro. now apply (is_lim_inv f p_infty m_infty). Qed.

Lemma exp_of_growing {f} : grows f -> grows (fun t => exp (f t)).
Proof. apply (of_growing exp), is_lim_exp_p. Qed.

Lemma exp_of_falling {f} : falls f -> tends (fun t => exp (f t)) 0.
Proof. apply (of_falling exp), is_lim_exp_m. Qed.

Lemma ln_of_growing {f} : grows f -> grows (fun t => ln (f t)).
Proof. apply (of_growing ln), is_lim_ln_p. Qed.

Lemma sqrt_of_growing {f} : grows f -> grows (fun t => sqrt (f t)).
Proof. apply is_lim_sqrt_p. Qed.

Lemma pow_of_growing n {f} : grows f -> grows (fun t => f t ^ S n).
Proof.
  intro F. induction n; [| now apply (limit_times _ F IHn)].
  apply (is_lim_ext f); [intro; ring | easy].
Qed.

Lemma power_limit {y l} : is_lim (fun t => exp (y * ln t)) p_infty l -> is_lim (fun t => power t y) p_infty l.
Proof. apply is_lim_ext_loc. exists 0. intros. now rewrite power_as_exp. Qed.

Lemma power_of_growing {f y} : 0 < y -> grows f -> grows (fun t => power (f t) y).
Proof.
  intro Y. apply (of_growing (fun t => power t y)), power_limit, exp_of_growing.
  apply (limit_times _ tends_constant is_lim_ln_p). infinite_result Y.
Qed.

Lemma negative_power_of_growing {f y} : y < 0 -> grows f -> tends (fun t => power (f t) y) 0.
Proof.
  intro Y. apply (of_growing (fun t => power t y)), power_limit, exp_of_falling.
  apply (limit_times _ tends_constant is_lim_ln_p). infinite_result Y.
Qed.

Lemma limit_at_most {m l x c} : tends m l -> (forall t, x < t -> m t <= c) -> l <= c.
Proof. intros M B. apply (is_lim_le_loc m (fun _ => c) p_infty l c); [now exists x | easy | apply is_lim_const]. Qed.

Lemma descends {f m x l s} : continuity_pt f x -> tends m l -> (forall t, 0 < t - x -> climbs (fun u => - f u) t) ->
  (forall t, 0 < t - x -> 0 <= t - s -> 0 <= f t - m t) -> l <= f x.
Proof.
  intros C M D B. apply (limit_at_most (x := Rmax x s) M). intros t T. generalize (Rmax_l x s) (Rmax_r x s) (B t).
  intros. enough (- f x <= - f t) by lra. apply (@rises (fun u => - f u)); [lra | | auto].
  intros u [U | U] _; [| replace u with x by lra; now apply continuous_opposite].
  destruct (D u U) as [d [S _]]. exact (continuous_by_derivative S).
Qed.

Lemma descends_strictly {f m x l s} : continuity_pt f x -> tends m l ->
  (forall t, 0 < t - x -> climbs_strictly (fun u => - f u) t) ->
  (forall t, 0 < t - x -> 0 <= t - s -> 0 <= f t - m t) -> l < f x.
Proof.
  intros C M D B. assert (forall t, 0 <= t - x -> continuity_pt f t) as K.
  { intros t [T | T]; [| now replace t with x by lra]. destruct (D t T) as [d [S _]].
    apply (continuity_pt_ext (fun u => - - f u)); [intro; ring | exact (continuous_opposite (continuous_by_derivative S))]. }
  apply Rle_lt_trans with (f (x + 1)).
  - apply (@descends f m _ l s); [apply K; lra | easy | | intros; apply B; lra].
    intros t T. destruct (D t) as [d [S P]]; [lra |]. apply (climbs_by S). lra.
  - apply Ropp_lt_cancel, (@rises_strictly (fun u => - f u)); [lra | | auto]. intros. now apply continuous_opposite, K.
Qed.
