(* Bilateral trade, Equation 8, on every path: the pivot of the analysis of Blind-Exp3.

   [estimate t i] is the paper's r-hat. Its values are 0 and K/gamma; all that matters is that they lie between the two.
   Round t here is the paper's t + 1, so [total_weight T] is its W_{T+1}. *)
From Regretcheck Require Import Exponential Weights.

Section BlindExp3.
  Variables (K T : nat) (eta gamma : R) (estimate : nat -> nat -> R).
  Hypothesis some_price : (0 < K)%nat.
  Hypothesis learning_rate : 0 < eta.
  Hypothesis tuning : 2 * eta * INR K / gamma <= 1.
  Hypothesis bounded : forall t i, (t < T)%nat -> (i < K)%nat -> 0 <= estimate t i <= INR K / gamma.

  Notation W := (total_weight K eta estimate).
  Notation pi := (probability K eta estimate).

  Theorem equation_8 :
    ln (W T / W 0%nat) <= eta * (Σ(t < T) Σ(i < K) pi t i * estimate t i) * (1 + eta * (INR K / gamma)).
  Proof.
    set (factor := 1 + _). rewrite potential_telescopes by trivial.
    rewrite (Rmult_comm _ factor), <- Rmult_assoc, <- sum_scale. apply sum_le. intros t Ht%below.
    eapply Rle_trans; [now apply ln_le_linear, growth_pos|].
    enough (H : expected K eta estimate t (fun i => exp (eta * estimate t i))
                <= 1 + factor * eta * expected K eta estimate t (estimate t)) by (unfold expected in *; lra).
    rewrite <- expected_affine by trivial. apply expected_le; trivial. intros i Hi.
    assert (0 <= eta * estimate t i <= eta * (INR K / gamma)) by (specialize (bounded t i Ht Hi); nra).
    eapply Rle_trans; [apply exp_le_quadratic; lra|]. unfold factor. nra.
  Qed.

  (* With Equation 9 before its expectation is taken. *)
  Theorem against_any_price price : (price < K)%nat ->
    eta * (Σ(t < T) estimate t price) - ln (INR K)
    <= eta * (Σ(t < T) Σ(i < K) pi t i * estimate t i) * (1 + eta * (INR K / gamma)).
  Proof. intros P. apply Rle_trans with (2 := equation_8). now apply potential_at_least. Qed.
End BlindExp3.
