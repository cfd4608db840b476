(* The constants of the bilateral-trade paper. `certify` checks that each is the ledger's entry of the same name. *)
From Coq Require Import Reals.
Open Scope R_scope.

Definition a : R := 2 * ln (27 / 16).
Definition D : R := 1 + 8 * a.
Definition c_plat : R := a / (2 * D).
Definition c_prob : R := 3 / (4 * a).
Definition c_spike : R := 1 / (864 * D).  (* as printed *)
Definition spike : R := 1 / (4 * D).      (* as the densities give it *)
