(* The sum of 1/t^2 stays below pi^2/6: what it lacks is a ratio of two of these integrals, after Matsuoka (1961). *)
Definition cosine_moment (k n : nat) : R := RInt (fun t => t ^ k * cos t ^ n) 0 (PI / 2).
Lemma cosine_moment_value k n : is_RInt (fun t => t ^ k * cos t ^ n) 0 (PI / 2) (cosine_moment k n).
Proof.
  apply (RInt_correct (fun t => t ^ k * cos t ^ n)), (@ex_RInt_continuous R_CompleteNormedModule).
  intros t _. apply (ex_derive_continuous (fun t => t ^ k * cos t ^ n)). now auto_derive.
Qed.
Lemma cosine_moment_nonnegative k n : 0 <= cosine_moment k n.
Proof.
  pose proof PI_RGT_0. apply (is_RInt_ge_0 _ 0 (PI / 2) _ ltac:(lra) (cosine_moment_value k n)). intros t T.
  apply Rmult_le_pos; apply pow_le; [| apply cos_ge_0]; lra.
Qed.
Lemma cosine_moments_by (F : R -> R) a i b j c k n :
  (forall t, is_derive F t (a * (t ^ i * cos t ^ S (S n)) + b * (t ^ j * cos t ^ S (S n)) + c * (t ^ k * cos t ^ n))) ->
  a * cosine_moment i (S (S n)) + b * cosine_moment j (S (S n)) + c * cosine_moment k n = F (PI / 2) - F 0.
Proof.
  set (g t := a * (t ^ i * cos t ^ S (S n)) + b * (t ^ j * cos t ^ S (S n)) + c * (t ^ k * cos t ^ n)). intro D.
  pose proof (fun a k n => is_RInt_scal _ _ _ a _ (cosine_moment_value k n)) as V.
  transitivity (RInt g 0 (PI / 2)); [symmetry |]; apply (is_RInt_unique g).
  - exact (is_RInt_plus _ _ _ _ _ _ (is_RInt_plus _ _ _ _ _ _ (V _ _ _) (V _ _ _)) (V _ _ _)).
  - apply (is_RInt_derive F g); intros t _; [apply D |]. apply (ex_derive_continuous g). unfold g. now auto_derive.
Qed.
Lemma cosine_moments_next n :
  (INR n + 2) * cosine_moment 0 (S (S n)) = (INR n + 1) * cosine_moment 0 n /\
  2 * cosine_moment 0 (S (S n)) + (INR n + 2) ^ 2 * cosine_moment 2 (S (S n)) =
    (INR n + 2) * (INR n + 1) * cosine_moment 2 n.
Proof.
  set (G t := sin t * cos t ^ S n).
  assert (forall t, is_derive G t ((INR n + 2) * cos t ^ S (S n) - (INR n + 1) * cos t ^ n)) as D.
  { intro t. unfold G. pose proof (sin2 t) as C. unfold Rsqr in C. auto_derive; [easy |].
    change (match n with O => 1 | S _ => INR n + 1 end) with (INR (S n)). rewrite S_INR. cbn [pow]. ring [C]. }
  assert (G (PI / 2) = 0 /\ G 0 = 0) as [E Z] by (unfold G; rewrite cos_PI2, sin_0; simpl; lra).
  assert (forall (F : R -> R) t (a b : R), is_derive F t a -> a = b -> is_derive F t b) as same by congruence.
  split.
  - generalize (cosine_moments_by G (INR n + 2) 0 0 0 (- (INR n + 1)) 0 n). rewrite E, Z.
    intro H. apply Rminus_diag_uniq. rewrite <- (Rminus_0_r 0), <- H; [ring |].
    intro t. apply (same _ _ _ _ (D t)). ring.
  - set (F t := 2 * t * (cos t * cos t ^ S n) + (INR n + 2) * t ^ 2 * G t).
    apply Rminus_diag_uniq. transitivity (F (PI / 2) - F 0); [| unfold F; rewrite E, cos_PI2; ring].
    rewrite <- (cosine_moments_by F 2 0 ((INR n + 2) ^ 2) 2 (- (INR n + 2) * (INR n + 1)) 2 n); [ring |].
    intro t. unfold F, G. pose proof (sin2 t) as C. unfold Rsqr in C. auto_derive; [easy |].
    change (match n with O => 1 | S _ => INR n + 1 end) with (INR (S n)). rewrite S_INR. cbn [pow]. ring [C].
Qed.
Lemma basel_rest k : 0 < cosine_moment 0 (2 * k) /\
  (PI ^ 2 / 6 - sum_terms 1 (fun t => 1 / t ^ 2) k) * cosine_moment 0 (2 * k) = 2 * cosine_moment 2 (2 * k).
Proof.
  induction k as [| k [P IH]].
  - assert (forall j, cosine_moment j 0 = (PI / 2) ^ S j / INR (S j)) as V.
    { intro j. unfold cosine_moment. rewrite (RInt_ext _ (fun t => t ^ j)) by (intros; apply Rmult_1_r).
      rewrite (is_RInt_unique _ _ _ _ (is_RInt_pow 0 (PI / 2) j)), (pow_i (S j)) by lia. unfold Rdiv. ring. }
    change (2 * 0)%nat with O. rewrite !V. pose proof PI_RGT_0. simpl. split; [lra | field].
  - replace (2 * S k)%nat with (S (S (2 * k))) by lia. destruct (cosine_moments_next (2 * k)) as [A B].
    replace (INR (2 * k)) with (2 * INR k) in * by (rewrite mult_INR; simpl; ring). pose proof (pos_INR k).
    split; [nra |]. cbn [sum_terms]. apply (Rmult_eq_reg_l ((2 * INR k + 2) ^ 2)); [| nra].
    set (I := cosine_moment 0 (S (S (2 * k)))) in *. set (rest := PI ^ 2 / 6 - sum_terms 1 (fun t => 1 / t ^ 2) k) in *.
    transitivity ((2 * INR k + 2) * rest * ((2 * INR k + 2) * I) - 4 * I); [unfold rest; field; lra |].
    rewrite A. transitivity ((2 * INR k + 2) * (2 * INR k + 1) * (rest * cosine_moment 0 (2 * k)) - 4 * I); [ring |].
    rewrite IH. lra.
Qed.
Lemma below_basel {n} : 0 < PI ^ 2 / 6 - sum_of (fun t => 1 / t ^ 2) 1 n.
Proof.
  unfold sum_of. generalize (Z.to_nat (Zfloor (n - 1 + 1))). intro k. destruct (basel_rest (S k)) as [P E].
  pose proof (cosine_moment_nonnegative 2 (2 * S k)). pose proof (pos_INR k). cbn [sum_terms] in E.
  assert (0 < 1 / (1 + INR k) ^ 2) by (apply Rdiv_lt_0_compat; nra). nra.
Qed.
