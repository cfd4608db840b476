(* Signs and bounds of a product. *)
Ltac products :=
  subst; solve [ nra | intro; subst; nra | match goal with x : R |- _ => destruct (Rle_dec 0 x); nra end ].

(* The side conditions of field, each of which is a hypothesis in another form. *)
Ltac nonzero :=
  repeat split;
  solve [ assumption
        | match goal with H : _ <> 0 |- _ =>
            let Z := fresh in intro Z; apply H; solve [ rewrite Z; ring | clear - Z; lra ] end
        | lra ].

(* Unlike field and reflexivity, this multiplies out no huge power. *)
Ltac identical := lazymatch goal with |- ?a = ?b => constr_eq a b; reflexivity end.

(* Two integers are equal. *)
Ltac computed := vm_compute; reflexivity.

(* This part also loads the tactic interval. *)
From Interval Require Import Tactic.
Ltac for_intervals := subst; unfold Rfloor, Rceil.

Definition is_min (a b m : R) := (a <= b /\ m = a) \/ (b <= a /\ m = b).
Definition is_max (a b m : R) := (a <= b /\ m = b) \/ (b <= a /\ m = a).
Definition is_abs (a m : R) := (0 <= a /\ m = a) \/ (a <= 0 /\ m = - a).
Definition is_step (a m : R) := (0 <= a /\ m = 1) \/ (a < 0 /\ m = 0).
Definition is_floor (a m : R) := m <= a < m + 1.
Definition is_ceil (a m : R) := m - 1 < a <= m.
Definition same_order (a b c d : R) := (a < b /\ c < d) \/ (a = b /\ c = d) \/ (b < a /\ d < c).
Ltac cases := unfold is_min, is_max, is_abs, is_step, is_floor, is_ceil, same_order in *; lra.

Lemma times_0 {a b} : a = 0 -> a * b = 0.
Proof. intros ->; ring. Qed.

Lemma with_difference {a b} : a = b + (a - b).
Proof. ring. Qed.

Lemma times_inverse {a} : a <> 0 -> a * / a = 1.
Proof. apply Rinv_r. Qed.

Lemma inverse_is {a v} : a * v = 1 -> / a = v.
Proof. intro H. assert (a <> 0) by (intros ->; lra). rewrite <- (Rmult_1_r (/ a)), <- H. now field. Qed.

Lemma inverse_scaled {a b c} : a = b * c -> / a = / b / c.
Proof. intros ->. apply Rinv_mult. Qed.

Lemma min_cases {a b} : is_min a b (Rmin a b).
Proof. unfold Rmin; destruct Rle_dec; cases. Qed.

Lemma max_cases {a b} : is_max a b (Rmax a b).
Proof. unfold Rmax; destruct Rle_dec; cases. Qed.

Lemma abs_cases {a} : is_abs a (Rabs a).
Proof. unfold Rabs; destruct Rcase_abs; cases. Qed.

Lemma step_cases {a} : is_step a (step a).
Proof. unfold step; destruct Rle_dec; cases. Qed.

Lemma min_above {a b} : 0 <= a - b -> Rmin a b = b.
Proof. generalize (@min_cases a b); cases. Qed.

Lemma min_below {a b} : a - b <= 0 -> Rmin a b = a.
Proof. generalize (@min_cases a b); cases. Qed.

Lemma max_above {a b} : 0 <= a - b -> Rmax a b = a.
Proof. generalize (@max_cases a b); cases. Qed.

Lemma max_below {a b} : a - b <= 0 -> Rmax a b = b.
Proof. generalize (@max_cases a b); cases. Qed.

Lemma step_above {a} : 0 <= a -> step a = 1.
Proof. generalize (@step_cases a); cases. Qed.

Lemma step_below {a} : a < 0 -> step a = 0.
Proof. generalize (@step_cases a); cases. Qed.

Lemma abs_above {a} : 0 <= a -> Rabs a = a.
Proof. apply Rabs_pos_eq. Qed.

Lemma abs_below {a} : a <= 0 -> Rabs a = - a.
Proof. apply Rabs_left1. Qed.

Lemma abs_mirrored {a b} : a = - b -> Rabs a = Rabs b.
Proof. intros ->. apply Rabs_Ropp. Qed.

Lemma abs_squared {a} : Rabs a ^ 2 - a ^ 2 = 0.
Proof. rewrite pow2_abs; ring. Qed.

Lemma min_by_abs {a b} : Rmin a b = (a + b - Rabs (a - b)) / 2.
Proof. generalize (@min_cases a b) (@abs_cases (a - b)); cases. Qed.

Lemma max_by_abs {a b} : Rmax a b = (a + b + Rabs (a - b)) / 2.
Proof. generalize (@max_cases a b) (@abs_cases (a - b)); cases. Qed.

Lemma pi_positive : 0 < PI.
Proof. apply PI_RGT_0. Qed.
