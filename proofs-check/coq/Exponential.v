(* The inequalities on exp and ln that the other files use. *)
From Coq Require Import Reals Lra.
From Coquelicot Require Import Hierarchy Derive AutoDerive.
Open Scope R_scope.

Lemma ln_monotone x y : 0 < x -> x <= y -> ln x <= ln y.
Proof. intros X [L | ->]; [left; now apply ln_increasing | lra]. Qed.

Lemma exp_monotone x y : x <= y -> exp x <= exp y.
Proof. intros [L | ->]; [left; now apply exp_increasing | lra]. Qed.

Lemma ln_le_linear x : 0 < x -> ln x <= x - 1.
Proof. intros X. pose proof (exp_ineq1_le (ln x)) as H. rewrite exp_ln in H; lra. Qed.

Lemma mean_value (f d : R -> R) a b : a <= b -> (forall x, is_derive f x (d x)) ->
  exists c, a <= c <= b /\ f b - f a = d c * (b - a).
Proof.
  intros [L | ->] D; [|exists b; lra].
  destruct (MVT_cor2 f d a b L) as (c & E & C); [intros; apply is_derive_Reals, D | exists c; lra].
Qed.

(* (1 + x + x^2) exp(-x) falls until 0 and rises from there to 1. *)
Lemma exp_le_quadratic x : x <= 1 -> exp x <= 1 + x + x ^ 2.
Proof.
  intros X. set (f x := (1 + x + x ^ 2) * exp (- x)).
  assert (D : forall x, is_derive f x (x * (1 - x) * exp (- x))) by (intros; unfold f; auto_derive; [easy | ring]).
  assert (F : f 0 <= f x).
  { destruct (Rle_dec 0 x).
    - destruct (mean_value f _ 0 x ltac:(lra) D) as (c & C & E). pose proof (exp_pos (- c)).
      assert (0 <= c * (1 - c) * exp (- c)) by (repeat apply Rmult_le_pos; lra). nra.
    - destruct (mean_value f _ x 0 ltac:(lra) D) as (c & C & E). pose proof (exp_pos (- c)).
      assert (0 <= - c * (1 - c) * exp (- c)) by (repeat apply Rmult_le_pos; lra). nra. }
  unfold f in F. rewrite Ropp_0, exp_0, exp_Ropp in F. pose proof (exp_pos x).
  apply (Rmult_le_compat_r (exp x)) in F; [|lra]. rewrite (Rmult_assoc _ (/ _)), Rinv_l in F; lra.
Qed.

Lemma exp_convex r u v : 0 <= r <= 1 -> exp (r * u + (1 - r) * v) <= r * exp u + (1 - r) * exp v.
Proof.
  intros H. set (m := r * u + _). assert (Tangent : forall y, exp m * (1 + (y - m)) <= exp y).
  { intros y. replace y with (m + (y - m)) at 2 by ring. rewrite exp_plus.
    apply Rmult_le_compat_l; [left; apply exp_pos | apply exp_ineq1_le]. }
  replace (exp m) with (r * (exp m * (1 + (u - m))) + (1 - r) * (exp m * (1 + (v - m)))) by (unfold m; ring).
  apply Rplus_le_compat; apply Rmult_le_compat_l; trivial; lra.
Qed.

Lemma exp_below_chord h r : 0 <= r <= 1 -> exp (h * r) <= 1 + (exp h - 1) * r.
Proof. intros H%(exp_convex r h 0). rewrite Rmult_0_r, Rplus_0_r, exp_0, (Rmult_comm r h) in H. lra. Qed.

(* Hoeffding's lemma for a coin of bias m. The gap and its slope vanish at 0, and the slope never falls. *)
Lemma hoeffding m h : 0 <= m <= 1 -> 0 <= h -> ln (1 + (exp h - 1) * m) <= h * m + h ^ 2 / 8.
Proof.
  intros M H. assert (P : forall x, 0 < 1 + (exp x - 1) * m) by (intros x; pose proof (exp_pos x); nra).
  set (tilted x := m * exp x / (1 + (exp x - 1) * m)).
  set (gap x := x * m + x ^ 2 / 8 - ln (1 + (exp x - 1) * m)).
  set (slope x := m + x / 4 - tilted x).
  destruct (mean_value gap slope 0 h H) as (c & C & E).
  { intros x. specialize (P x). unfold gap, slope, tilted. auto_derive; [lra | field; lra]. }
  destruct (mean_value slope (fun x => (tilted x - 1 / 2) ^ 2) 0 c (proj1 C)) as (b & _ & E').
  { intros x. specialize (P x). unfold slope, tilted. auto_derive; [lra | field; lra]. }
  assert (slope 0 = 0) by (unfold slope, tilted; rewrite exp_0; field).
  assert (gap 0 = 0) by (unfold gap; rewrite exp_0; replace (1 + (1 - 1) * m) with 1 by ring; rewrite ln_1; lra).
  pose proof (pow2_ge_0 (tilted b - 1 / 2)). assert (0 <= slope c) by nra.
  assert (G : 0 <= gap h) by nra. unfold gap in G. lra.
Qed.
