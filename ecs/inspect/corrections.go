package inspect

// Corrected records that this run has met a result which the first release got
// wrong. When one of its recordings differs, the replay gives the reason: a clause
// such as "a script's local time is now UTC".
func (h *Host) Corrected(reason string) { h.core().Corrected(reason) }
