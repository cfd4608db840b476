(* The fundamental theorem of calculus, for an integrand f that is the smooth function g between the limits. *)
Lemma by_antiderivative (F g f : R -> R) a b v :
  (forall x, Rmin a b <= x <= Rmax a b -> f x = g x /\ is_derive F x (g x) /\ ex_derive g x) ->
  F b - F a = v -> is_RInt f a b v.
Proof.
  intros H <-. apply is_RInt_ext with g; [intros x X; symmetry; apply H; lra|].
  apply (is_RInt_derive F g); intros x X; [|apply (ex_derive_continuous g)]; now apply H.
Qed.

(* An integrand f that is g before r and h after it. *)
Lemma by_halves {f g h : R -> R} {a r b u v : R} :
  is_RInt g a (Rmax a (Rmin r b)) u -> is_RInt h (Rmax a (Rmin r b)) b v -> a <= b ->
  (forall x, Rmin a b <= x <= Rmax a b -> x < r -> f x = g x) ->
  (forall x, Rmin a b <= x <= Rmax a b -> r < x -> f x = h x) -> is_RInt f a b (u + v).
Proof.
  intros G H L Before After. apply (@is_RInt_Chasles R_NormedModule) with (Rmax a (Rmin r b));
    [apply is_RInt_ext with g | apply is_RInt_ext with h]; trivial; intros x X; symmetry;
    [apply Before | apply After]; revert X; unfold Rmin, Rmax; destruct (Rle_dec r b); repeat destruct Rle_dec; lra.
Qed.

Lemma integral_is {f : R -> R} {a b v : R} : is_RInt f a b v -> RInt f a b = v :> R.
Proof. apply (is_RInt_unique f). Qed.

Lemma integral_exists {f : R -> R} {a b v : R} : is_RInt f a b v -> ex_RInt f a b.
Proof. now exists v. Qed.

Lemma clamp_between a x b : a <= b -> a <= Rmax a (Rmin x b) <= b.
Proof. split; [apply Rmax_l | apply Rmax_lub; [trivial | apply Rmin_r]]. Qed.

(* Linear conditions on limits that are clamped to a piece, and on points between such limits. *)
Ltac within_limits :=
  repeat match goal with H : Rmin _ _ <= _ <= Rmax _ _ |- _ => revert H end;
  repeat match goal with |- context [Rmax ?a (Rmin ?x ?b)] =>
    let H := fresh in assert (H : a <= b) by lra;
    generalize (clamp_between a x b H); clear H; generalize (Rmax a (Rmin x b)); intros ? ?
  end;
  repeat lazymatch goal with |- Rmin ?a ?b <= _ <= Rmax ?a ?b -> _ =>
    let H := fresh in intros H; try rewrite (Rmin_left a b), (Rmax_right a b) in H by lra
  end;
  repeat apply conj; try exact I; first [lra | nra].

(* Makes equal arguments of ln and exp the same, so that field sees one unknown. *)
Ltac same_arguments :=
  repeat match goal with |- context [?f ?u] =>
    lazymatch f with ln => idtac | exp => idtac end;
    match goal with |- context [f ?v] =>
      tryif constr_eq u v then fail else replace (f v) with (f u) by (apply f_equal; first [ring | field])
    end
  end.

Ltac same_derivative :=
  first [ same_arguments; field; within_limits
        | unfold Rminus; rewrite ?exp_plus, ?exp_Ropp; same_arguments; field; repeat apply conj;
          first [apply Rgt_not_eq, exp_pos | within_limits] ].

Ltac is_antiderivative := split; auto_derive; [within_limits | same_derivative | within_limits].

(* Turns the first premise of H into a goal. *)
Ltac supply H :=
  lazymatch type of H with ?P -> _ => let h := fresh in assert (h : P); [|specialize (H h); clear h] end.

(* Uses a claim about one cell, passing over what it says of definedness. *)
Ltac by_cell K :=
  lazymatch type of K with
  | _ /\ _ => by_cell (proj2 K)
  | ?P -> _ => let h := fresh in assert (h : P) by (repeat apply conj; first [assumption | lra]); by_cell (K h)
  | _ => exact K
  end.

Lemma with_equal (P : R -> Prop) y x : x = y -> P y -> P x.
Proof. now intros ->. Qed.

(* P depends on nothing but the sign. *)
Lemma over_positive (P : R -> Prop) n d : (forall x y, same_order x 0 y 0 -> P x -> P y) -> d > 0 -> P n -> P (n / d).
Proof. intros H D%Rinv_0_lt_compat. apply H. unfold same_order. destruct (Rtotal_order n 0) as [|[|]]; nra. Qed.

Lemma over_negative (P : R -> Prop) n d : (forall x y, same_order x 0 y 0 -> P x -> P y) -> d < 0 -> P (- n) -> P (n / d).
Proof. intros H D. replace (n / d) with (- n / - d) by (field; lra). apply over_positive; [trivial | lra]. Qed.

Lemma step_from x : 0 <= x -> step x = 1.
Proof. unfold step. destruct Rle_dec; lra. Qed.

Lemma step_before x : x < 0 -> step x = 0.
Proof. unfold step. destruct Rle_dec; lra. Qed.

Lemma ln_with_factor x (p k : Z) rest : (0 <? p)%Z = true -> 0 < x -> ln (x / powerRZ (IZR p) k) = rest ->
  ln x = IZR k * ln (IZR p) + rest.
Proof.
  intros P%Z.ltb_lt%IZR_lt X <-. rewrite ln_div, powerRZ_Rpower by auto using powerRZ_lt.
  unfold Rpower. rewrite ln_exp. ring.
Qed.

(* Proves ln x = k * ln p + (... + 0), for a rational x. *)
Ltac ln_of_primes :=
  repeat (apply ln_with_factor; [reflexivity | simpl; lra |]); simpl;
  transitivity (ln 1); [apply f_equal; lra | exact ln_1].
