(* Finite sums and averages of real numbers, and Jensen's inequality for the square root.
   Indices start at 0 here and in the files that follow, where the papers' start at 1. *)
From Coq Require Export Reals List Lra Lia.
Open Scope R_scope.

Fixpoint sum {A} (items : list A) (f : A -> R) : R :=
  match items with nil => 0 | x :: rest => f x + sum rest f end.
Definition size {A} (items : list A) : R := INR (length items).
Definition average {A} (items : list A) (f : A -> R) : R := sum items f / size items.

Notation "'Σ' ( i < n ) e" := (sum (seq 0 n) (fun i => e)) (at level 45, i name, n at level 69, e at level 45).

Section Lists.
  Context {A : Type}.
  Implicit Types (l : list A) (f g : A -> R).

  Lemma sum_le l f g : (forall x, In x l -> f x <= g x) -> sum l f <= sum l g.
  Proof. induction l; simpl; intros H; [lra | apply Rplus_le_compat; auto]. Qed.

  Lemma sum_ext l f g : (forall x, In x l -> f x = g x) -> sum l f = sum l g.
  Proof. induction l; simpl; intros H; f_equal; auto. Qed.

  Lemma sum_const l c : sum l (fun _ => c) = size l * c.
  Proof. unfold size. induction l; cbn [sum length]; [simpl | rewrite S_INR]; lra. Qed.

  Lemma sum_linear l a b f g : sum l (fun x => a * f x + b * g x) = a * sum l f + b * sum l g.
  Proof. induction l; simpl; lra. Qed.

  Lemma sum_plus l f g : sum l (fun x => f x + g x) = sum l f + sum l g.
  Proof. induction l; simpl; lra. Qed.

  Lemma sum_scale l c f : sum l (fun x => c * f x) = c * sum l f.
  Proof. induction l; simpl; lra. Qed.

  Lemma sum_app l l' f : sum (l ++ l') f = sum l f + sum l' f.
  Proof. induction l; simpl; lra. Qed.

  Lemma sum_filter l keep f : sum (filter keep l) f = sum l (fun x => if keep x then f x else 0).
  Proof. induction l as [|x]; simpl; [|destruct (keep x); simpl]; lra. Qed.

  Lemma sum_at_most l f c : (forall x, In x l -> f x <= c) -> sum l f <= size l * c.
  Proof. rewrite <- sum_const. apply sum_le. Qed.

  Lemma sum_nonneg l f : (forall x, In x l -> 0 <= f x) -> 0 <= sum l f.
  Proof. intros H. apply (sum_le l (fun _ => 0)) in H. rewrite sum_const in H. lra. Qed.

  Lemma term_le_sum l f x : (forall y, In y l -> 0 <= f y) -> In x l -> f x <= sum l f.
  Proof.
    intros H (before & after & ->)%in_split. rewrite sum_app. simpl.
    assert (0 <= sum before f /\ 0 <= sum after f); [|lra].
    split; apply sum_nonneg; auto with datatypes.
  Qed.

  Lemma average_le l f g : 0 < size l -> (forall x, In x l -> f x <= g x) -> average l f <= average l g.
  Proof. intros S H. apply Rmult_le_compat_r; [left; now apply Rinv_0_lt_compat | now apply sum_le]. Qed.

  Lemma average_affine l c f g : average l (fun x => f x + c * g x) = average l f + c * average l g.
  Proof. unfold average. rewrite sum_plus, sum_scale. lra. Qed.

  Lemma average_const l c : 0 < size l -> average l (fun _ => c) = c.
  Proof. intros. unfold average. rewrite sum_const. field. lra. Qed.

  (* The variance of sqrt f is not negative. *)
  Lemma jensen_sqrt l f : 0 < size l -> (forall x, In x l -> 0 <= f x) ->
    average l (fun x => sqrt (f x)) <= sqrt (average l f).
  Proof.
    intros S F. set (m := average l (fun x => sqrt (f x))).
    assert (V : average l (fun _ => - (m * m)) <= average l (fun x => f x + - (2 * m) * sqrt (f x))).
    { apply average_le; trivial. intros x X. pose proof (sqrt_sqrt _ (F x X)).
      pose proof (pow2_ge_0 (sqrt (f x) - m)). lra. }
    rewrite average_affine, average_const in V by trivial. fold m in V.
    apply Rle_trans with (1 := Rle_abs m). rewrite <- sqrt_Rsqr_abs. apply sqrt_le_1_alt. unfold Rsqr. lra.
  Qed.

  (* The step that both lower bounds take from a bound in each scenario to a bound on average. *)
  Lemma average_sqrt_bound l c f g h : 0 < size l -> 0 <= c ->
    (forall x, In x l -> 0 <= h x /\ f x <= g x + c * sqrt (h x)) ->
    average l f <= average l g + c * sqrt (average l h).
  Proof.
    intros S C H. apply Rle_trans with (average l (fun x => g x + c * sqrt (h x))).
    - apply average_le; trivial. apply H.
    - rewrite average_affine. apply Rplus_le_compat_l, Rmult_le_compat_l, jensen_sqrt; trivial. apply H.
  Qed.
End Lists.

Lemma sum_map {A B} (g : A -> B) l f : sum (map g l) f = sum l (fun x => f (g x)).
Proof. induction l; simpl; lra. Qed.

Lemma sum_flat_map {A B} (g : A -> list B) l f : sum (flat_map g l) f = sum l (fun x => sum (g x) f).
Proof. induction l; simpl; [|rewrite sum_app]; lra. Qed.

Lemma sum_swap {A B} (l : list A) (l' : list B) f :
  sum l (fun x => sum l' (f x)) = sum l' (fun y => sum l (fun x => f x y)).
Proof. induction l; simpl; [rewrite sum_const | rewrite sum_plus]; lra. Qed.

Lemma below i n : In i (seq 0 n) <-> (i < n)%nat.
Proof. rewrite in_seq. lia. Qed.

Lemma size_seq n : size (seq 0 n) = INR n.
Proof. unfold size. now rewrite seq_length. Qed.

Lemma sum_last n f : sum (seq 0 (S n)) f = sum (seq 0 n) f + f n.
Proof. rewrite seq_S, sum_app. simpl. lra. Qed.

Lemma sum_single n j f : (j < n)%nat -> Σ(i < n) (if i =? j then f i else 0) = f j.
Proof.
  induction n; intros J; [lia|]. rewrite sum_last. destruct (Nat.eqb_spec n j) as [->|].
  - rewrite (sum_ext _ _ (fun _ => 0)), sum_const; [lra|]. intros i I%below. destruct (Nat.eqb_spec i j); [lia | easy].
  - rewrite IHn by lia. lra.
Qed.
