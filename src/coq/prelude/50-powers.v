Lemma order_by (g : R -> R) {a b} : (a < b -> g a < g b) -> (b < a -> g b < g a) -> same_order a b (g a) (g b).
Proof. destruct (Req_dec a b) as [-> | ?]; cases. Qed.

Lemma exp_positive {a} : 0 < exp a.
Proof. apply exp_pos. Qed.

Lemma exp_order {a b} : same_order a b (exp a) (exp b).
Proof. apply order_by; apply exp_increasing. Qed.

Lemma exp_grows {a b} : a <= b -> exp a <= exp b.
Proof. generalize (@exp_order a b); cases. Qed.

Lemma exp_of_0 {a} : a = 0 -> exp a = 1.
Proof. intros ->. apply exp_0. Qed.

Lemma exp_of_sum {a b c} : a = b + c -> exp a = exp b * exp c.
Proof. intros ->. apply exp_plus. Qed.

Lemma ln_is {a v} : a = exp v -> ln a = v.
Proof. intros ->. apply ln_exp. Qed.

Lemma ln_order {a b} : 0 < a -> 0 < b -> same_order a b (ln a) (ln b).
Proof. intros. apply order_by; now apply ln_increasing. Qed.

Lemma ln_sign {a} : 0 < a -> same_order a 1 (ln a) 0.
Proof. intro. rewrite <- ln_1. apply ln_order; lra. Qed.

Lemma ln_grows {a b} : 0 < a -> a <= b -> ln a <= ln b.
Proof. generalize (@ln_order a b); cases. Qed.

Lemma sqrt_positive {a} : 0 < a -> 0 < sqrt a.
Proof. apply sqrt_lt_R0. Qed.

Lemma sqrt_nonnegative {a} : 0 <= sqrt a.
Proof. apply sqrt_pos. Qed.

Lemma sqrt_grows {a b} : 0 <= a -> a <= b -> sqrt a <= sqrt b.
Proof. intro. apply sqrt_le_1_alt. Qed.

Lemma pow_order n {a b} : 0 <= a -> 0 <= b -> same_order a b (a ^ S n) (b ^ S n).
Proof.
  assert (forall a b, 0 <= a -> a < b -> a ^ S n < b ^ S n) as H.
  { intros c d ? ?. simpl. generalize (pow_incr c d n) (pow_lt d n). nra. }
  intros. apply (order_by (fun a => a ^ S n)); now apply H.
Qed.

Lemma power_as_exp {a y} : 0 < a -> power a y = exp (y * ln a).
Proof. unfold power; destruct Rlt_dec; [reflexivity | lra]. Qed.

Lemma power_integer {a} n : power a (IZR n) = powerRZ a n.
Proof.
  unfold power, Rfloor. rewrite Zfloor_IZR. destruct Rlt_dec; [now rewrite powerRZ_Rpower | now destruct Req_EM_T].
Qed.

Lemma power_natural n {a y} : y = IZR (Z.of_nat n) -> power a y = a ^ n.
Proof. intros ->. now rewrite power_integer, pow_powerRZ. Qed.

Lemma power_negative n {a y} : y = - IZR (Z.of_nat n) -> power a y = (/ a) ^ n.
Proof. intros ->. now rewrite <- opp_IZR, power_integer, powerRZ_neg', pow_inv, pow_powerRZ. Qed.

Lemma power_minus_1 {a y} : y = -1 -> power a y = / a.
Proof. intro H. rewrite (power_negative 1 H). ring. Qed.

Lemma power_of_0 {a y} : a = 0 -> 0 < y -> power a y = 0.
Proof.
  intros -> Y. unfold power, Rfloor. destruct Rlt_dec; [lra |]. destruct Req_EM_T as [E |]; [| reflexivity].
  rewrite <- E in Y. apply lt_IZR in Y. destruct (Zfloor y); try easy. apply pow_i, Pos2Nat.is_pos.
Qed.

Lemma power_positive {a y} : 0 < a -> 0 < power a y.
Proof. intro. rewrite power_as_exp by easy. apply exp_pos. Qed.

Lemma power_nonnegative {a y} : 0 <= a -> 0 <= power a y.
Proof.
  intros [A | <-]; [now apply Rlt_le, power_positive |].
  unfold power. destruct Rlt_dec; [lra |]. destruct Req_EM_T; [| lra].
  destruct (Zfloor y); simpl; rewrite ?pow_i, ?Rinv_0 by apply Pos2Nat.is_pos; lra.
Qed.

Lemma power_within_1 {a y} : -1 <= a -> a <= 1 -> 0 <= y -> -1 <= power a y <= 1.
Proof.
  intros A B Y. unfold power. destruct Rlt_dec as [P |].
  - generalize (ln_grows P B) (exp_pos (y * ln a)) (@exp_grows (y * ln a) 0). rewrite ln_1, exp_0. nra.
  - destruct Req_EM_T as [E |]; [| lra]. rewrite <- E in Y. apply le_IZR in Y.
    rewrite <- (Z2Nat.id _ Y), <- pow_powerRZ. induction (Z.to_nat _); simpl; nra.
Qed.

Lemma power_order {a b y} : 0 <= a -> 0 <= b -> 0 < y -> same_order a b (power a y) (power b y).
Proof.
  intros A B Y. assert (forall a b, 0 <= a -> a < b -> power a y < power b y) as H.
  { intros c d [C | <-] ?.
    - rewrite !power_as_exp by lra. apply exp_increasing. generalize (ln_increasing c d). nra.
    - rewrite power_of_0 by easy. now apply power_positive. }
  apply (order_by (fun a => power a y)); now apply H.
Qed.

Lemma power_grows {a b y} : 0 < y -> 0 <= a -> a <= b -> power a y <= power b y.
Proof. generalize (@power_order a b y); cases. Qed.

Lemma power_opposite {a y z} : 0 < a -> y = - z -> power a y = / power a z.
Proof. intros ? ->. rewrite !power_as_exp, <- exp_Ropp by easy. f_equal; ring. Qed.

Lemma power_of_multiple n {a y q} : 0 <= a -> 0 < q -> y = IZR (Z.of_nat n) * q -> power a y = power a q ^ n.
Proof.
  rewrite <- INR_IZR_INZ. intros [A | <-] Q ->.
  - rewrite !power_as_exp, <- Rpower_pow by (easy || apply exp_pos). unfold Rpower. rewrite ln_exp. f_equal; ring.
  - destruct n; [rewrite (power_natural 0); simpl; ring |].
    rewrite !power_of_0; [simpl; ring | easy .. |]. rewrite S_INR. generalize (pos_INR n). nra.
Qed.

Lemma root_raised n {a q} : 0 <= a -> IZR (Z.of_nat n) * q = 1 -> power a q ^ n - a = 0.
Proof.
  intros A E. assert (0 < q) by (generalize (pos_INR n); rewrite INR_IZR_INZ; nra).
  rewrite <- (@power_of_multiple n a 1), (power_natural 1) by easy. ring.
Qed.

Lemma root_is n {a q v} : 0 <= v -> IZR (Z.of_nat n) * q = 1 -> v ^ n = a -> power a q = v.
Proof.
  intros V E <-. pose proof (pow_le v n V) as A. generalize (root_raised n A E). destruct n; [simpl in E; lra |].
  generalize (pow_order n (@power_nonnegative _ q A) V). cases.
Qed.

Lemma sqrt_as_power {a} : 0 <= a -> sqrt a = power a (1 / 2).
Proof. intro. symmetry. apply (root_is 2); [apply sqrt_pos | simpl; lra | now apply pow2_sqrt]. Qed.

Lemma exp_of_ln {a u y} : 0 < a -> u = y * ln a -> exp u = power a y.
Proof. intros ? ->. now rewrite power_as_exp. Qed.

Lemma exp_of_multiple {u y m} : u = y * m -> exp u = power (exp m) y.
Proof. intros ->. now rewrite power_as_exp, ln_exp by apply exp_pos. Qed.

Lemma whole_power {a y} : whole a -> whole y -> 0 <= y -> whole (power a y).
Proof. intros A Y L. destruct (as_natural Y L) as [n ->]. rewrite (power_natural n (INR_IZR_INZ n)). now apply whole_pow. Qed.

Lemma kl_of_same {p q} : p = q -> kl p q = 0.
Proof.
  assert (forall a, a * ln (a / a) = 0) as H.
  { intro a. destruct (Req_dec a 0) as [-> | ?]; [ring |]. unfold Rdiv. rewrite Rinv_r, ln_1 by easy. ring. }
  intros ->. unfold kl. rewrite !H. ring.
Qed.

Lemma kl_nonnegative {p q} : 0 <= p -> 0 <= 1 - p -> 0 < q -> 0 < 1 - q -> 0 <= kl p q.
Proof.
  assert (forall a b, 0 <= a -> 0 < b -> a - b <= a * ln (a / b)) as H.
  { intros a b [A | <-] B; [| lra]. generalize (exp_ineq1_le (- ln (a / b))).
    rewrite exp_Ropp, exp_ln by now apply Rdiv_lt_0_compat. assert (a * / (a / b) = b) by (field; lra). nra. }
  generalize (H p q) (H (1 - p) (1 - q)). unfold kl. lra.
Qed.
