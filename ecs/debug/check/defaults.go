package check

import (
	"fmt"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// In Go, a field that an insert leaves at zero gets its default. So inserting
// Health{Value: 0, Max: 30} over a Health stores a full one, which this file finds.

// A filling is a value that has been given defaults on its way into the world.
type filling struct{ given, stored value.Value }

// maxFillings is the number that are kept of one type in one turn.
const maxFillings = 64

// A defaultsWatch collects the fillings of one turn.
type defaultsWatch map[*storage.Type][]filling

// completing is called with a Go value that is about to get its defaults.
func (watch defaultsWatch) completing(t *storage.Type, given value.Value) {
	if t.Kind != storage.Component || given.Kind() != value.Object || len(watch[t]) == maxFillings {
		return
	}
	blank, defaults := t.Read(t.Make(1)), t.Defaults()
	if given.Equal(blank) {
		return // Health{} asks for the defaults.
	}
	stored := given.Rewrite(func(name string, item value.Value) (value.Value, bool) {
		if zero, _ := blank.Field(name); item.Equal(zero) {
			item, _ = defaults.Field(name)
		}
		return item, true
	})
	if !stored.Equal(given) {
		watch[t] = append(watch[t], filling{given, stored})
	}
}

// findOverwrites is called after a turn, while the shadow still has the world before it. It reports each system once.
func (c *checker) findOverwrites(system *footprint, at turnEnd) {
	s := c.survey
	defer clear(s.defaults)
	for _, table := range storeOf(s.run.world).Tables {
		for _, column := range table.Columns {
			old, fillings := s.shadow.columns[column], s.defaults[column.Type]
			if old == nil || len(fillings) == 0 || system.overwrites {
				continue
			}
			for row, e := range s.shadow.rows[table] {
				was, now := cell{old, row}, cellAt(s.run.world, e, column.Type.Name)
				if now.column == nil || was.identical(now) {
					continue
				}
				if f, found := overwriteFinding(system, at, s.run.world.Label(e), was, now, fillings); found {
					system.overwrites = true
					c.find(f)
					break
				}
			}
		}
	}
}

// overwriteFinding reports whether a cell has changed to one of the fillings, in a field that was left at zero.
func overwriteFinding(system *footprint, at turnEnd, entity string, was, now cell, fillings []filling) (Finding, bool) {
	before, after, component := was.value(), now.value(), now.column.Type.Name
	i := slices.IndexFunc(fillings, func(f filling) bool { return f.stored.Equal(after) })
	if i < 0 {
		return Finding{}, false
	}
	for name, stored := range after.All() {
		given, _ := fillings[i].given.Field(name)
		if old, _ := before.Field(name); !given.Equal(stored) && !old.Equal(stored) {
			f := about(Slip, Note, system.System, at)
			f.Message = fmt.Sprintf("%s inserts %s with %s at %s, and the default %s is stored instead", system.Label, component, name, given, stored)
			f.Evidence = []string{fmt.Sprintf("in %s, %s.%s of %s goes from %s to %s", frameName(at.frame), component, name, entity, old, stored)}
			f.Remedy = "An insert gives every field that is zero its default. To store a zero, write it through Mut."
			return f, true
		}
	}
	return Finding{}, false
}
