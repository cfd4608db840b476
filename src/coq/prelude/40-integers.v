Definition whole (x : R) := exists n : Z, x = IZR n.

Lemma whole_number n : whole (IZR n).
Proof. now exists n. Qed.

(* False, from a claim about all integers that fails at a real number which is one. *)
Ltac at_integer all fails is_whole :=
  let n := fresh in let E := fresh in destruct is_whole as [n E]; specialize (all n); rewrite <- E in all; exact (fails all).

Lemma whole_equal {a b} : a = b -> whole b -> whole a.
Proof. congruence. Qed.

Lemma whole_opposite {a} : whole a -> whole (- a).
Proof. intros [n ->]. rewrite <- opp_IZR. apply whole_number. Qed.

Lemma whole_plus {a b} : whole a -> whole b -> whole (a + b).
Proof. intros [m ->] [n ->]. rewrite <- plus_IZR. apply whole_number. Qed.

Lemma whole_times {a b} : whole a -> whole b -> whole (a * b).
Proof. intros [m ->] [n ->]. rewrite <- mult_IZR. apply whole_number. Qed.

Lemma whole_pow n {a} : whole a -> whole (a ^ n).
Proof. intros [m ->]. rewrite pow_IZR. apply whole_number. Qed.

Lemma whole_step a : whole (step a).
Proof. unfold step; destruct Rle_dec; apply whole_number. Qed.

Lemma whole_factorial a : whole (factorial a).
Proof. unfold factorial. rewrite INR_IZR_INZ. apply whole_number. Qed.

Lemma as_natural {a} : whole a -> 0 <= a -> exists n, a = INR n.
Proof. intros [m ->] H%le_IZR. exists (Z.to_nat m). now rewrite INR_IZR_INZ, Z2Nat.id. Qed.

Lemma natural_part n : Z.to_nat (Zfloor (INR n)) = n.
Proof. now rewrite INR_IZR_INZ, Zfloor_IZR, Nat2Z.id. Qed.

Lemma round_up {a} : whole a -> 0 < a + 1 -> 0 <= a.
Proof. intros [n ->]. rewrite <- plus_IZR. intros H%lt_IZR. apply IZR_le. lia. Qed.

Lemma by_induction {P : R -> Prop} {b x} : whole b -> whole x -> 0 <= x - b ->
  (forall n, whole n -> 0 <= n - b -> 0 <= x - (n + 1) -> P n -> P (n + 1)) -> P b -> P x.
Proof.
  intros B X L next start. destruct (as_natural (whole_plus X (whole_opposite B)) L) as [k K].
  replace x with (b + INR k) by lra. assert (b + INR k <= x) as M by lra. clear K. induction k.
  - now rewrite Rplus_0_r.
  - rewrite S_INR, <- Rplus_assoc in *. pose proof (pos_INR k). apply next; try apply IHk; try lra.
    rewrite INR_IZR_INZ. apply (whole_plus B), whole_number.
Qed.

Lemma floor_bounds {a} : is_floor a (Rfloor a).
Proof. split; [apply Zfloor_lb | apply Zfloor_ub]. Qed.

Lemma ceil_bounds {a} : is_ceil a (Rceil a).
Proof. generalize (@floor_bounds (- a)). unfold Rceil, Zceil, Rfloor. rewrite opp_IZR. cases. Qed.

Lemma floor_is {a n} : whole n -> 0 <= a - n -> a - n - 1 < 0 -> Rfloor a = n.
Proof. intros [m ->] ? ?. unfold Rfloor. f_equal. apply Zfloor_imp. rewrite plus_IZR. lra. Qed.

Lemma ceil_is {a n} : whole n -> 0 <= n - a -> n - a - 1 < 0 -> Rceil a = n.
Proof. intros [m ->] ? ?. unfold Rceil. f_equal. apply Zceil_imp. rewrite minus_IZR. lra. Qed.

Lemma floor_of_whole {a n} : whole n -> a = n -> Rfloor a = n.
Proof. intros. apply floor_is; [assumption | lra ..]. Qed.

Lemma ceil_of_whole {a n} : whole n -> a = n -> Rceil a = n.
Proof. intros. apply ceil_is; [assumption | lra ..]. Qed.

Lemma floor_shifted {a n b} : whole n -> a = n + b -> Rfloor a = n + Rfloor b.
Proof. intros N ->. pose proof (@floor_bounds b). apply floor_is; [apply (whole_plus N), whole_number | cases ..]. Qed.

Lemma ceil_shifted {a n b} : whole n -> a = n + b -> Rceil a = n + Rceil b.
Proof. intros N ->. pose proof (@ceil_bounds b). apply ceil_is; [apply (whole_plus N), whole_number | cases ..]. Qed.

Lemma floor_grows {a b} : a <= b -> Rfloor a <= Rfloor b.
Proof. intro. now apply IZR_le, Zfloor_le. Qed.

Lemma ceil_grows {a b} : a <= b -> Rceil a <= Rceil b.
Proof. intro. now apply IZR_le, Zceil_le. Qed.

Lemma ceil_positive {a} : 0 < a -> 1 <= Rceil a.
Proof.
  pose proof (@ceil_bounds a).
  generalize (@round_up (Rceil a + -1) (whole_plus (whole_number _) (whole_number _))). cases.
Qed.

Lemma factorial_at_least_1 {a} : 1 <= factorial a.
Proof. apply (le_INR 1), lt_O_fact. Qed.

Fixpoint integer_factorial (n : nat) : Z := match n with O => 1 | S m => Z.of_nat n * integer_factorial m end%Z.
Lemma factorial_is n v {a} : a = IZR (Z.of_nat n) -> integer_factorial n = v -> factorial a = IZR v.
Proof.
  intros -> <-. unfold factorial. rewrite <- INR_IZR_INZ, natural_part, INR_IZR_INZ. f_equal.
  induction n; [reflexivity |]. now rewrite fact_simpl, Nat2Z.inj_mul, IHn.
Qed.

Lemma factorial_down {a b} : whole b -> 0 <= b -> a = b + 1 -> factorial a = a * factorial b.
Proof.
  intros B L ->. destruct (as_natural B L) as [n ->]. unfold factorial.
  now rewrite <- S_INR, !natural_part, fact_simpl, mult_INR.
Qed.

Lemma factorial_up {a b} : whole a -> 0 <= a -> b = a + 1 -> factorial a = factorial b / b.
Proof. intros A L E. rewrite (factorial_down A L E). field. lra. Qed.

Lemma choose_too_many {n k} : n - k < 0 -> choose n k = 0.
Proof. unfold choose; destruct Rle_dec; lra. Qed.

Lemma choose_by_factorials {n k} : 0 <= n - k -> choose n k = factorial n / (factorial k * factorial (n - k)).
Proof. unfold choose; destruct Rle_dec; [reflexivity | lra]. Qed.

Lemma choose_is k j v {a b} : b = IZR (Z.of_nat k) -> a - b = IZR (Z.of_nat j) ->
  (integer_factorial (k + j) = v * (integer_factorial k * integer_factorial j))%Z -> choose a b = IZR v.
Proof.
  intros B A E. assert (a = IZR (Z.of_nat (k + j))) as N by (rewrite Nat2Z.inj_add, plus_IZR; lra).
  rewrite choose_by_factorials by (rewrite A, <- INR_IZR_INZ; apply pos_INR).
  rewrite (factorial_is _ _ N E), !mult_IZR, <- (factorial_is _ _ B eq_refl), <- (factorial_is _ _ A eq_refl).
  field. generalize (@factorial_at_least_1 b) (@factorial_at_least_1 (a - b)). lra.
Qed.

Lemma choose_nonnegative {n k} : 0 <= choose n k.
Proof.
  generalize (@factorial_at_least_1 n) (@factorial_at_least_1 k) (@factorial_at_least_1 (n - k)). intros.
  unfold choose; destruct Rle_dec; [apply Rdiv_le_0_compat; nra | lra].
Qed.

Lemma choose_none {n k} : 0 <= n -> k = 0 -> choose n k = 1.
Proof.
  intros ? ->. rewrite choose_by_factorials, Rminus_0_r, (@factorial_is 0 1 0) by (reflexivity || lra).
  pose proof (@factorial_at_least_1 n). field. lra.
Qed.

Lemma choose_next {n j k m} : whole n -> whole j -> 0 <= j -> k = m -> m = j + 1 -> choose n k = choose n j * (n - j) / m.
Proof.
  intros N J L -> E. pose proof (whole_plus (whole_plus N (whole_opposite J)) (whole_number (-1))) as W.
  destruct (Rlt_dec 0 (n - j)).
  - assert (0 <= n + - j + -1) as G by (apply (round_up W); lra).
    rewrite !choose_by_factorials, (factorial_down J L E), (@factorial_down (n - j) _ W G) by lra.
    replace (n - m) with (n + - j + -1) by lra.
    generalize (@factorial_at_least_1 j) (@factorial_at_least_1 (n + - j + -1)). intros. field. lra.
  - rewrite (@choose_too_many n m) by lra. destruct (Req_dec n j) as [-> | ?]; [| rewrite choose_too_many]; lra.
Qed.

Lemma sum_empty {f a b} : b - a + 1 <= 0 -> sum_of f a b = 0.
Proof.
  intros H%Zfloor_le. rewrite Zfloor_IZR in H. unfold sum_of. now replace (Z.to_nat _) with O by lia.
Qed.

Lemma sum_last {f a b c} : whole (b - a) -> 0 < b - a + 1 -> b = c + 1 -> sum_of f a b = sum_of f a c + f b.
Proof.
  intros W L E. destruct (as_natural W (round_up W L)) as [n N]. unfold sum_of.
  replace (c - a + 1) with (INR n) by lra. rewrite N, <- S_INR, !natural_part. simpl. do 2 f_equal. lra.
Qed.

Fixpoint written_out (f : R -> R) (first : Z) (total : R) (more : nat) : R :=
  match more with O => total | S n => written_out f (Z.succ first) (total + f (IZR first)) n end.
Lemma sum_written_out (f : R -> R) first count {a b} : a = IZR first -> b = IZR (first + Z.of_nat count - 1) ->
  sum_of f a b = written_out f first 0 count.
Proof.
  intros -> ->. rewrite <- (@sum_empty f (IZR first) (IZR (first - 1))) by (rewrite minus_IZR; lra).
  generalize (Z.le_refl first). generalize first at 2 4 5 7. induction count; intros n L; [now rewrite Z.add_0_r |].
  replace (n + Z.of_nat (S count))%Z with (Z.succ n + Z.of_nat count)%Z by lia. rewrite IHcount by lia. simpl. f_equal.
  replace (Z.succ n - 1)%Z with n by lia. apply IZR_le in L.
  apply sum_last; [rewrite <- minus_IZR; apply whole_number | | rewrite minus_IZR]; lra.
Qed.

Lemma sum_telescopes (F : R -> R) {f a b} : whole a -> whole b -> 0 <= b - a + 1 -> F (a - 1) = 0 ->
  (forall t, whole t -> 0 <= t - a -> 0 <= b - t -> F t - F (t - 1) = f t) -> sum_of f a b = F b.
Proof.
  intros A B L start each. pose proof (whole_number 1) as U.
  apply (@by_induction (fun b => sum_of f a b = F b) (a - 1)); [apply (whole_plus A), whole_opposite, U | easy | lra | |].
  - intros n N ? ? E. pose proof (whole_plus N U) as M.
    rewrite (@sum_last f a (n + 1) n (whole_plus M (whole_opposite A))), E, <- each by (assumption || lra).
    replace (n + 1 - 1) with n; ring.
  - rewrite sum_empty; lra.
Qed.
