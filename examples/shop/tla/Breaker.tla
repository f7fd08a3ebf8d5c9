------------------------------- MODULE Breaker -------------------------------
(***************************************************************************)
(* src/payments/circuit-breaker.ts, one action for each place where it     *)
(* changes state. Calls overlap, so one may succeed or fail in any state.  *)
(***************************************************************************)
EXTENDS Integers

CONSTANTS
    \* @type: Int;
    FAILURE_THRESHOLD,
    \* @type: Int;
    RECOVERY_TIMEOUT,
    \* @type: Int;
    HALF_OPEN_SUCCESS_THRESHOLD

VARIABLES
    \* @type: Str;
    cb_state,
    \* @type: Int;
    failure_count,
    \* @type: Int;
    half_open_successes,
    \* Seconds since openedAt.
    \* @type: Int;
    time_in_open

Init ==
    /\ cb_state = "Closed"
    /\ failure_count = 0
    /\ half_open_successes = 0
    /\ time_in_open = 0

\* Only an open breaker reads the clock, and only to compare it with the timeout.
Tick ==
    /\ cb_state = "Open"
    /\ time_in_open < RECOVERY_TIMEOUT
    /\ time_in_open' = time_in_open + 1
    /\ UNCHANGED <<cb_state, failure_count, half_open_successes>>

\* call(): until then every call is refused. As an action, this is something that the driver tries.
Refuse ==
    /\ cb_state = "Open"
    /\ time_in_open < RECOVERY_TIMEOUT
    /\ UNCHANGED <<cb_state, failure_count, half_open_successes, time_in_open>>

\* call(): the first call after the timeout goes through as a probe.
Probe ==
    /\ cb_state = "Open"
    /\ time_in_open >= RECOVERY_TIMEOUT
    /\ cb_state' = "HalfOpen"
    /\ time_in_open' = 0
    /\ UNCHANGED <<failure_count, half_open_successes>>

\* succeeded()
Succeed ==
    /\ cb_state # "Open"
    /\ IF cb_state = "HalfOpen" /\ half_open_successes + 1 < HALF_OPEN_SUCCESS_THRESHOLD
       THEN /\ half_open_successes' = half_open_successes + 1
            /\ UNCHANGED <<cb_state, failure_count>>
       ELSE /\ cb_state' = "Closed"
            /\ failure_count' = 0
            /\ half_open_successes' = 0
    /\ UNCHANGED time_in_open

\* failed()
Fail ==
    /\ cb_state # "Open"
    /\ failure_count' = IF cb_state = "Closed" THEN failure_count + 1 ELSE failure_count
    /\ IF cb_state = "Closed" /\ failure_count + 1 < FAILURE_THRESHOLD
       THEN UNCHANGED <<cb_state, half_open_successes, time_in_open>>
       ELSE /\ cb_state' = "Open"
            /\ half_open_successes' = 0
            /\ time_in_open' = 0

Next == Tick \/ Refuse \/ Probe \/ Succeed \/ Fail
==============================================================================
