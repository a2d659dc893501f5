package check

import (
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// The survey looks for ids of despawned entities every danglingInterval frames, in up to
// danglingRows rows of each table. One that it meets danglingLooks times in a row is dangling.
const (
	danglingInterval = 30
	danglingLooks    = 3
	danglingRows     = 200
)

// A danglingWatch finds the fields that keep an id long after its entity is gone.
type danglingWatch struct {
	// looks counts, for each reference that was there at the last look, the looks that it has lasted.
	looks map[reference]int
	// reported holds the fields that have a finding, without their entities.
	reported map[string]bool
	findings []Finding
}

// A reference is an entity's id in one field, of an owner or of a resource.
type reference struct {
	owner, target ecs.Entity
	field         string
}

// look is called at the end of a frame.
func (d *danglingWatch) look(s *survey) {
	w, before := s.run.world, d.looks
	d.looks = map[reference]int{}
	search := func(path inspect.Path, c cell) {
		if t := c.column.Type; !t.IsDynamic() && !mayRefer(t.Type, 0) {
			return
		}
		s.run.eachDeadID(c.value(), nil, func(fields []string, target ecs.Entity) {
			path.Fields = fields
			found := reference{path.Entity, target, fieldOf(path)}
			d.looks[found] = before[found] + 1
			if d.looks[found] == danglingLooks && !d.reported[found.field] {
				d.reported[found.field] = true
				d.findings = append(d.findings, s.danglingFinding(path, target))
			}
		})
	}
	for _, table := range storeOf(w).Tables {
		for _, column := range table.Columns {
			for row, e := range table.Entities[:min(table.Len(), danglingRows)] {
				search(inspect.Path{Entity: e, Name: column.Type.Name}, cell{column, row})
			}
		}
	}
	for _, name := range w.Resources() {
		if !isEngineResource(name) {
			search(inspect.Path{Name: name}, cellAt(w, 0, name))
		}
	}
}

// eachDeadID calls found for each id in a value whose entity has lived and is gone. Scripts keep ids as numbers.
func (r *run) eachDeadID(v value.Value, fields []string, found func(fields []string, e ecs.Entity)) {
	if e := v.Entity(); r.world.Despawned(e) {
		found(fields, e)
	}
	for i := range v.Len() {
		if name, item := v.Item(i); item.Len() > 0 || item.Entity().Generation() > 0 {
			r.eachDeadID(item, append(fields, name), found)
		}
	}
}

func (s *survey) danglingFinding(path inspect.Path, target ecs.Entity) Finding {
	w := s.run.world
	f := Finding{Kind: DanglingID, Severity: Note, Frame: s.run.frame(), Commands: goTo(turnEnd{frame: s.run.frame()})}
	for _, label := range s.order {
		if system := s.footprints[label]; system.changed(path.Name) {
			f.Systems, f.Sources = append(f.Systems, label), append(f.Sources, system.Source)
		}
	}
	spawnedBy, _ := s.run.births.Origin(path.Entity)
	if spawner := s.footprints[spawnedBy]; len(f.Systems) == 0 && spawner != nil {
		f.Systems, f.Sources = []string{spawner.Label}, []trace.Source{spawner.Source}
	}
	f.Message = fieldOf(path) + " keeps the id of an entity that was despawned long ago"
	f.Evidence = []string{fmt.Sprintf("in %s, %s is %s, which has been gone for %d frames or more",
		frameName(f.Frame), describe(w, path), target, (danglingLooks-1)*danglingInterval)}
	f.Remedy = "Clear the field when the entity is despawned. Or use a relation: a link is removed when either of its entities is despawned."
	return f
}
