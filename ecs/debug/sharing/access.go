package sharing

import (
	"fmt"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// An Access is what one system does to the world, together with the observers that it sets off.
type Access struct {
	uses []use
	// world is TakesWorld or Reads if it can do that to any data.
	world Verb
	// declaresWorld is set if the system's own signature says so.
	declaresWorld bool
	// GoesByRun is set if a longer run, or one with other input, could show more uses.
	GoesByRun bool
}

// A use is one thing that a system does to one piece of data.
type use struct {
	verb Verb
	// data is nil for entities as such, which come and go.
	data *storage.Type
	// At most one of these is set, to say which entities it concerns.
	query  *core.Query
	tables []*storage.Layout
	// seen is set if only a run has shown it.
	seen bool
}

func (u use) name() string {
	switch {
	case u.data == nil:
		return anyEntities
	case u.data.Kind == storage.Variable:
		return fmt.Sprintf("variable(%q)", u.data.Name)
	}
	return u.data.PathName()
}

// Of returns what a system declares, and what it has done through Commands, the World and observers so far.
func Of(w *inspect.World, system inspect.System) Access {
	s, variables := system.Engine(), (*core.World)(w).Variables()
	var a Access
	a.addDeclared(s, variables, false)
	a.declaresWorld = a.world == TakesWorld
	for _, effect := range s.Effects() {
		if effect.Observer != nil {
			a.addDeclared(effect.Observer, variables, true)
		} else {
			a.addEffect(effect)
		}
	}
	a.GoesByRun = s.UsesCommands || s.UsesWorld && s.TouchesOnly || len(s.Effects()) > 0 && !a.declaresWorld
	return a
}

// A Write is a change that has been found by comparing the world before and after a system.
type Write struct {
	Data *storage.Type
	// Table is set for a component.
	Table *storage.Layout
}

// Observed is [Of] for a run that has been compared after every system. Only data that the
// system has really changed counts as written. Other data that it may write counts as read.
func Observed(w *inspect.World, system inspect.System, writes []Write) Access {
	a := Of(w, system)
	if a.world == TakesWorld || system.Access().World {
		a.world, a.declaresWorld = Reads, false
	}
	a.uses = slices.DeleteFunc(a.uses, func(u use) bool { return u.verb == Sends })
	for i, u := range a.uses {
		if u.verb == MayChange || u.verb == Writes && u.tables == nil {
			a.uses[i].verb = Reads
		}
	}
	for _, write := range writes {
		if write.Data.Kind == storage.Event {
			a.addSeen(Sends, write.Data, nil)
		} else {
			a.addSeen(Writes, write.Data, write.Table)
		}
	}
	return a
}

// addDeclared adds the signature of a system or an observer, and the variables that its code names.
func (a *Access) addDeclared(s *core.System, variables []core.Variable, seen bool) {
	// A hook has no signature, and was given to the World.
	isHook := s.On.Kind == declare.OnSpawn || s.On.Kind == declare.OnDespawn
	if s.UsesWorld && !s.TouchesOnly || isHook {
		a.world = TakesWorld
	}
	for _, p := range s.Params {
		if p.Query != nil {
			a.uses = append(a.uses, use{verb: Filters, query: p.Query, seen: seen})
			for term := range p.Query.Whole().Leaves() {
				a.uses = append(a.uses, use{verb: verbOfTerm(term), data: term.Type, query: p.Query, seen: seen})
			}
		} else if verb, isShared := verbOfParam(p); isShared {
			a.uses = append(a.uses, use{verb: verb, data: p.Type, seen: seen})
		}
	}
	for _, variable := range variables {
		if how, isUser := variable.Users[s]; isUser {
			verb := [...]Verb{declare.OnlyReads: Reads, declare.MayChange: MayChange, declare.Assigns: Writes}[how]
			a.uses = append(a.uses, use{verb: verb, data: variable.Type, seen: seen})
		}
	}
}

func verbOfTerm(term core.Term) Verb {
	switch {
	case term.Role == declare.Writes:
		return Writes
	case term.Role == declare.Reads, term.Role == declare.Changed, term.Type.Kind == storage.Relation:
		return Reads
	}
	return Filters
}

func verbOfParam(p core.Param) (verb Verb, isShared bool) {
	switch {
	case p.Kind == "Removed":
		return ReadsRemovals, true
	case p.Kind == "EventWriter":
		return Sends, true
	// Two systems share an observer's Local if both set it off.
	case p.Access == core.WritesType, p.Kind == "Local":
		return Writes, true
	}
	return Reads, p.Access == core.ReadsType
}

func (a *Access) addEffect(effect core.Effect) {
	from, to := effect.From, effect.To
	switch {
	case effect.Written != nil && from != nil && !from.Has(effect.Written):
		a.addSeen(Removes, effect.Written, from)
	case effect.Written != nil:
		a.addSeen(Writes, effect.Written, from)
	case from == nil:
		a.addWholeEntity(Spawns, to)
	case to == nil:
		a.addWholeEntity(Despawns, from)
	default:
		a.addMissing(Inserts, to, from)
		a.addMissing(Removes, from, to)
	}
}

func (a *Access) addWholeEntity(verb Verb, table *storage.Layout) {
	a.addSeen(verb, nil, table)
	for _, component := range table.Types {
		a.addSeen(verb, component, table)
	}
}

// addMissing adds a use of each component that one table has and another lacks.
func (a *Access) addMissing(verb Verb, with, without *storage.Layout) {
	for _, component := range with.Types {
		if !without.Has(component) {
			a.addSeen(verb, component, with)
			a.addSeen(verb, component, without)
		}
	}
}

// addSeen keeps one use for each verb and data, with all its tables. table is nil for data outside the tables.
func (a *Access) addSeen(verb Verb, data *storage.Type, table *storage.Layout) {
	at := slices.IndexFunc(a.uses, func(u use) bool {
		return u.seen && u.verb == verb && u.data == data && u.query == nil && (u.tables == nil) == (table == nil)
	})
	if at < 0 {
		at, a.uses = len(a.uses), append(a.uses, use{verb: verb, data: data, seen: true})
	}
	if table != nil {
		a.uses[at].tables = append(a.uses[at].tables, table)
	}
}
