package debug

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
)

// Follow rewrites the ids in an expression, which meant entities at the position of the
// timeline before a reload, to mean the same ones here. It reports false unless it is sure of all.
func (t *Timeline) Follow(old *Timeline, source string) (string, bool) {
	ids := map[ecs.Entity]ecs.Entity{}
	for _, e := range expression.IDs(source) {
		found, sure := t.Find(old.Identify(e))
		if !sure {
			return "", false
		}
		ids[e] = found
	}
	return expression.ReplaceIDs(source, ids), true
}
