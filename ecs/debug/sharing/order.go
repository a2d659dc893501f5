package sharing

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

// InOneGroup reports whether two systems take their turns together: in one schedule, and for one change of state.
func InOneGroup(a, b inspect.System) bool { return a.Schedule == b.Schedule && a.On == b.On }

// IsDeclaredAfter reports whether a system has to follow an earlier one of its group, whatever data they use.
// The engine's own systems have their place among all the others.
func IsDeclaredAfter(later, earlier inspect.System) bool {
	return later.Builtin || earlier.Builtin || slices.Contains(later.Follows, earlier.Label)
}

// Evidence stands for all that the answers of this package depend on. They hold for as long as it stays equal.
type Evidence struct {
	order *core.Order
	// facts grows whenever the run has shown more of what the systems do.
	facts int
}

// EvidenceOf returns that of a world's run so far.
func EvidenceOf(w *inspect.World) Evidence {
	e := Evidence{order: (*core.World)(w).Order()}
	for _, s := range e.order.Systems {
		e.facts += len(s.Effects()) + len(s.Params)
	}
	return e
}
