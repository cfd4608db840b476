(* Bilateral trade, Theorem 5, for the outcomes 0, ..., n - 1: the laws are exactly what functions of a uniform seed
   have.

   A function of the seed counts as measurable when the indicator of each outcome is Riemann integrable. *)
From Regretcheck Require Export Uniform Sums.

Definition is_law n (mu : nat -> R) := (forall y, (y < n)%nat -> 0 <= mu y) /\ Σ(y < n) mu y = 1.

(* psi(U) has the law mu, for U uniform on [0, 1]. *)
Definition samples n (psi : R -> nat) (mu : nat -> R) :=
  (forall u, (psi u < n)%nat) /\ forall y, (y < n)%nat -> is_RInt (fun u => indicator (psi u =? y)) 0 1 (mu y).

Lemma sampled_is_law n psi mu : samples n psi mu -> is_law n mu.
Proof.
  intros [Range Chance]. split.
  - intros y Y. apply (is_RInt_ge_0 _ 0 1 _ Rle_0_1 (Chance y Y)). intros u _. destruct (psi u =? y); simpl; lra.
  - assert (Partial : forall m, (m <= n)%nat ->
              is_RInt (fun u => Σ(y < m) indicator (psi u =? y)) 0 1 (Σ(y < m) mu y)).
    { induction m; intros M.
      - simpl. replace 0 with ((1 - 0) * 0) at 2 by ring. apply integral_constant; intros; lra.
      - rewrite sum_last. eapply is_RInt_ext; [intros; symmetry; apply sum_last|].
        apply (@is_RInt_plus R_NormedModule); [apply IHm | apply Chance]; lia. }
    rewrite <- (is_RInt_unique _ _ _ _ (Partial n (le_n n))). replace 1 with ((1 - 0) * 1) at 2 by ring.
    apply is_RInt_unique, integral_constant; [lra|]. intros u _.
    rewrite <- (sum_single n (psi u) (fun _ => 1)) by trivial. apply sum_ext. intros y _. now rewrite Nat.eqb_sym.
Qed.

Section Quantile.
  Variable mu : nat -> R.
  Let before m := Σ(y < m) mu y.

  (* The last of the first n outcomes that has at most u of mass before it. *)
  Fixpoint quantile n u := match n with O => O | S m => if Rle_dec (before m) u then m else quantile m u end.

  Lemma quantile_range n u : (quantile n u <= pred n)%nat.
  Proof. induction n; simpl; [|destruct Rle_dec]; lia. Qed.

  Lemma quantile_brackets n u : 0 <= u < before n -> before (quantile n u) <= u < before (S (quantile n u)).
  Proof.
    induction n; intros U; [cbv in U; lra|]. cbn [quantile]. destruct Rle_dec; [lra | apply IHn; lra].
  Qed.

  Lemma before_monotone n i j : is_law n mu -> (i <= j <= n)%nat -> before i <= before j.
  Proof.
    intros [Positive _] [I J]. induction I; [lra|]. unfold before in *. rewrite sum_last.
    specialize (Positive m J). specialize (IHI ltac:(lia)). lra.
  Qed.

  Theorem theorem_5 n : is_law n mu -> samples n (quantile n) mu.
  Proof.
    intros Law. assert (All : before n = 1) by apply Law. assert (None : before 0 = 0) by easy.
    assert (Range : forall u, (quantile n u < n)%nat).
    { intros u. pose proof (quantile_range n u). destruct n; [lra | lia]. }
    pose proof (fun i j => before_monotone n i j Law) as Monotone.
    split; trivial. intros y Y.
    replace (mu y) with (before (S y) - before y) by (unfold before; rewrite sum_last; ring).
    apply integral_window; [rewrite <- None; split; apply Monotone; lia | rewrite <- All; apply Monotone; lia |].
    intros u U. pose proof (quantile_brackets n u ltac:(lra)) as B. specialize (Range u).
    destruct (Nat.eqb_spec (quantile n u) y) as [<- | Other]; split; trivial; intros H; [lra|].
    assert (quantile n u < y \/ y < quantile n u)%nat as [L | L] by lia.
    - pose proof (Monotone (S (quantile n u)) y ltac:(lia)). lra.
    - pose proof (Monotone (S y) (quantile n u) ltac:(lia)). lra.
  Qed.
End Quantile.
