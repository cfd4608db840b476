(* Combinatorial bandits, Lemmas 7 and 8: hiding task j's best arm leaves the learner to guess it.

   An action is the list of the arms that it picks, one for each of k tasks. The law Pr_{x,-j} depends on x only through
   the arms of the other tasks, so [plays rest i] is E_{x,-j} of the number of rounds in which the learner picks arm i
   in task j, for any x whose other arms are [rest]. *)
From Coq Require Import Permutation Bool Factorial.
From Regretcheck Require Export Sums.

(* Equation 2. *)
Fixpoint multitask (n k : nat) : list (list nat) :=
  match k with O => nil :: nil | S k => flat_map (fun i => map (cons i) (multitask n k)) (seq 0 n) end.

(* Equation 4, with its column sums at most 1: no arm is picked twice. *)
Definition distinct (x : list nat) : bool := if ListDec.NoDup_dec Nat.eq_dec x then true else false.
Definition rankings n k := filter distinct (multitask n k).

Definition arm j (x : list nat) := nth j x O.
Definition others j (x : list nat) := firstn j x ++ skipn (S j) x.
Definition insert j i (rest : list nat) := firstn j rest ++ i :: skipn j rest.

Lemma in_multitask n k x : In x (multitask n k) <-> length x = k /\ forall i, In i x -> (i < n)%nat.
Proof.
  revert x. induction k; intros x; simpl.
  - destruct x; simpl; intuition easy.
  - rewrite in_flat_map. split.
    + intros (i & I%below & (y & <- & [L B]%IHk)%in_map_iff). simpl. split; [lia | intros ? [<- | ?]; auto].
    + destruct x as [|i y]; [easy|]. simpl. intros [L B]. exists i. rewrite below. split; auto. apply in_map, IHk. auto.
Qed.

Lemma insert_undone j i rest :
  (j <= length rest)%nat -> arm j (insert j i rest) = i /\ others j (insert j i rest) = rest.
Proof.
  revert rest. induction j; intros rest J; [easy|]. destruct rest as [|h rest]; simpl in J; [lia|].
  destruct (IHj rest ltac:(lia)) as [A B]. split; [exact A | exact (f_equal (cons h) B)].
Qed.

Lemma sum_by_first n k f : sum (multitask n (S k)) f = Σ(i < n) sum (multitask n k) (fun rest => f (i :: rest)).
Proof. simpl. rewrite sum_flat_map. apply sum_ext. intros. apply sum_map. Qed.

(* To sum over actions, fix the other tasks' arms and sum over task j's. *)
Lemma sum_by_task n k j f : (j <= k)%nat ->
  sum (multitask n (S k)) f = sum (multitask n k) (fun rest => Σ(i < n) f (insert j i rest)).
Proof.
  revert k f. induction j; intros k f J; rewrite sum_by_first; [apply sum_swap|].
  destruct k; [lia|]. rewrite (sum_by_first n k (fun rest => Σ(i < n) _)). apply sum_ext. intros h _. apply IHj. lia.
Qed.

Lemma size_as_sum {A} (l : list A) : size l = sum l (fun _ => 1).
Proof. rewrite sum_const. ring. Qed.

Lemma multitask_size n k : size (multitask n k) = INR n ^ k.
Proof. induction k; [easy|]. rewrite size_as_sum, sum_by_first, <- size_as_sum, sum_const, size_seq, IHk. easy. Qed.

Definition free rest i : bool := if in_dec Nat.eq_dec i rest then false else true.

Lemma distinct_insert j i rest : distinct (insert j i rest) = distinct rest && free rest i.
Proof.
  pose proof (NoDup_Add (Add_app i (firstn j rest) (skipn j rest))) as H. rewrite firstn_skipn in H.
  unfold distinct, free, insert. repeat destruct ListDec.NoDup_dec; destruct in_dec; simpl; tauto.
Qed.

Lemma rankings_by_task n k j f : (j <= k)%nat ->
  sum (rankings n (S k)) f = sum (rankings n k) (fun rest => Σ(i < n) (if free rest i then f (insert j i rest) else 0)).
Proof.
  intros J. unfold rankings. rewrite !sum_filter, (sum_by_task n k j) by trivial. apply sum_ext. intros rest _.
  erewrite sum_ext by (intros; now rewrite distinct_insert). destruct (distinct rest); [easy|].
  simpl. rewrite sum_const. ring.
Qed.

Lemma free_arms n rest : NoDup rest -> (forall i, In i rest -> (i < n)%nat) ->
  Σ(i < n) (if free rest i then 1 else 0) = INR n - size rest.
Proof.
  unfold size. induction 1 as [|h rest New _ IH]; intros B; [simpl; rewrite sum_const, size_seq; ring|].
  cbn [length]. rewrite S_INR.
  rewrite (sum_ext _ _ (fun i => 1 * (if free rest i then 1 else 0) + -1 * (if i =? h then 1 else 0))).
  - rewrite sum_linear, IH, (sum_single n h (fun _ => 1)); auto with datatypes. ring.
  - intros i _. unfold free. destruct (Nat.eqb_spec i h) as [->|]; repeat destruct in_dec; simpl in *; try lra;
      exfalso; intuition congruence.
Qed.

Lemma rankings_step n k : size (rankings n (S k)) = size (rankings n k) * (INR n - INR k).
Proof.
  rewrite size_as_sum, (rankings_by_task n k 0), <- sum_const by lia. apply sum_ext.
  intros rest [[<- B]%in_multitask Distinct]%filter_In. apply free_arms; trivial.
  unfold distinct in Distinct. now destruct ListDec.NoDup_dec.
Qed.

Lemma rankings_size n k : (k <= n)%nat -> size (rankings n k) = INR (fact n) / INR (fact (n - k)).
Proof.
  induction k; intros L.
  - rewrite Nat.sub_0_r. unfold Rdiv. rewrite Rinv_r by apply INR_fact_neq_0.
    unfold rankings, distinct. cbn [multitask filter]. destruct ListDec.NoDup_dec as [|[]]; [easy | constructor].
  - rewrite rankings_step, IHk, <- minus_INR by lia. replace (n - k)%nat with (S (n - S k)) by lia.
    rewrite fact_simpl, mult_INR. field. split; [apply INR_fact_neq_0 | now apply not_0_INR].
Qed.

Lemma rankings_exist n k : (k <= n)%nat -> 0 < size (rankings n k).
Proof. intros. rewrite rankings_size by trivial. apply Rdiv_lt_0_compat; apply INR_fact_lt_0. Qed.

Section Counting.
  Variables (n k j : nat) (T : R) (plays : list nat -> nat -> R).
  Hypothesis task : (j < k)%nat.
  Hypothesis one_arm_a_round : forall rest, sum (seq 0 n) (plays rest) = T.

  (* E_{x,-j}[T_j] *)
  Definition blind_hits x := plays (others j x) (arm j x).

  Lemma blind_hits_insert m rest i :
    (j <= m)%nat -> In rest (multitask n m) -> blind_hits (insert j i rest) = plays rest i.
  Proof. intros J [<- _]%in_multitask. unfold blind_hits. now destruct (insert_undone j i rest J) as [-> ->]. Qed.

  Theorem lemma_7 : (0 < n)%nat -> average (multitask n k) blind_hits = T / INR n.
  Proof.
    intros N%lt_0_INR. destruct k as [|m]; [lia|]. unfold average.
    rewrite (sum_by_task n m j), (sum_ext _ _ (fun _ => T)); [| |lia].
    - rewrite sum_const, !multitask_size. simpl. field. split; [|apply pow_nonzero]; lra.
    - intros rest Rest. rewrite <- (one_arm_a_round rest). apply sum_ext. intros.
      apply (blind_hits_insert m); [lia | easy].
  Qed.

  Theorem lemma_8 : (k <= n)%nat -> (forall rest i, 0 <= plays rest i) ->
    average (rankings n k) blind_hits <= T / (INR n - INR k + 1).
  Proof.
    intros L Counts. destruct k as [|m]; [lia|]. pose proof (rankings_exist n m ltac:(lia)) as Size.
    assert (Total : sum (rankings n (S m)) blind_hits <= size (rankings n m) * T).
    { rewrite (rankings_by_task n m j) by lia. apply sum_at_most. intros rest [Rest _]%filter_In.
      rewrite <- (one_arm_a_round rest). apply sum_le. intros i _. rewrite (blind_hits_insert m) by (lia || easy).
      destruct (free rest i); [lra | apply Counts]. }
    apply le_INR in L. unfold average. rewrite rankings_step. rewrite S_INR in *.
    apply Rmult_le_reg_r with (size (rankings n m) * (INR n - INR m)); [nra|].
    replace (T / _ * _) with (size (rankings n m) * T) by (field; lra). field_simplify; lra.
  Qed.
End Counting.
