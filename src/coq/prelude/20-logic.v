Definition trivially : True := I.

Lemma from_falsity {A : Prop} : False -> A.
Proof. tauto. Qed.

Lemma both {A B : Prop} : A -> B -> A /\ B.
Proof. tauto. Qed.

Lemma neither {A B : Prop} : ~ A -> ~ B -> ~ (A \/ B).
Proof. tauto. Qed.

Lemma or_first {A B : Prop} : A -> A \/ B.
Proof. tauto. Qed.

Lemma not_first {A B : Prop} : ~ A -> ~ (A /\ B).
Proof. tauto. Qed.

Lemma or_else {A B : Prop} : (~ A -> B) -> A \/ B.
Proof. tauto. Qed.

Lemma not_both {A B : Prop} : (A -> ~ B) -> ~ (A /\ B).
Proof. tauto. Qed.

Lemma not_not {A : Prop} : A -> ~ ~ A.
Proof. tauto. Qed.

Lemma not_implies {A B : Prop} : A -> ~ B -> ~ (A -> B).
Proof. tauto. Qed.

Lemma from_not_not {A C : Prop} : (A -> C) -> ~ ~ A -> C.
Proof. tauto. Qed.

Lemma from_both {A B C : Prop} : (A -> B -> C) -> A /\ B -> C.
Proof. tauto. Qed.

Lemma from_neither {A B C : Prop} : (~ A -> ~ B -> C) -> ~ (A \/ B) -> C.
Proof. tauto. Qed.

Lemma from_either {A B C : Prop} : (A -> C) -> (~ A -> B -> C) -> A \/ B -> C.
Proof. tauto. Qed.

Lemma from_not_both {A B C : Prop} : (~ A -> C) -> (A -> ~ B -> C) -> ~ (A /\ B) -> C.
Proof. tauto. Qed.

Lemma either_way {A B C : Prop} : A \/ B -> (A -> C) -> (B -> C) -> C.
Proof. tauto. Qed.

Lemma same_term {a : R} : a = a.
Proof. reflexivity. Qed.

Lemma same_argument {f : R -> R} {a b} : a = b -> f a = f b.
Proof. congruence. Qed.

Lemma same_two_arguments {f : R -> R -> R} {a b c d} : a = b -> c = d -> f a c = f b d.
Proof. congruence. Qed.

Lemma sum_of_same {a b c d} : a = b -> c = d -> a + c = b + d.
Proof. congruence. Qed.

Lemma exchange (f : R -> R) (P : R -> Prop) {a b} : a = b -> P (f a) -> P (f b).
Proof. congruence. Qed.

Lemma exchange_back (f : R -> R) (P : R -> Prop) {a b} : a = b -> P (f b) -> P (f a).
Proof. congruence. Qed.
