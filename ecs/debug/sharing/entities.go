package sharing

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// canMeet reports whether two uses of the same data can concern the same entity.
func canMeet(a, b use) bool {
	switch {
	case a.query != nil && b.query != nil:
		return canMatchBoth(a.query, b.query, a.data)
	case a.query != nil && b.tables != nil:
		return slices.ContainsFunc(b.tables, a.query.Admits)
	case a.tables != nil && b.query != nil:
		return slices.ContainsFunc(a.tables, b.query.Admits)
	case a.movesRows() && b.movesRows():
		return true // A third system can take an entity from the tables of one to those of the other.
	case a.tables != nil && b.tables != nil:
		return slices.ContainsFunc(a.tables, func(x *storage.Layout) bool {
			return slices.ContainsFunc(b.tables, func(y *storage.Layout) bool { return slices.Equal(x.Types, y.Types) })
		})
	}
	return true
}

func (u use) movesRows() bool { return u.verb == Inserts || u.verb == Removes }

// maxChoices bounds the search of canMatchBoth, which doubles with each one.
const maxChoices = 10

// canMatchBoth reports whether an entity with some component could match two queries. It gives the entity
// all that they require, and then tries it with and without each component that they name inside And, Or and Not.
func canMatchBoth(a, b *core.Query, component *storage.Type) bool {
	required := []*storage.Type{component}
	var choices []*storage.Type
	for _, term := range slices.Concat(a.Terms, b.Terms) {
		if term.IsRequired() {
			required = append(required, term.Type)
		} else if term.Type == nil {
			for leaf := range term.Leaves() {
				choices = append(choices, leaf.Type)
			}
		}
	}
	return len(choices) > maxChoices || trySubsets(required, choices, func(table *storage.Layout) bool { return a.Admits(table) && b.Admits(table) })
}

func trySubsets(chosen, choices []*storage.Type, fits func(*storage.Layout) bool) bool {
	if len(choices) == 0 {
		return fits(storage.LayoutOf(chosen))
	}
	return trySubsets(chosen, choices[1:], fits) || trySubsets(append(slices.Clip(chosen), choices[0]), choices[1:], fits)
}
