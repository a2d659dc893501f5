package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A queryWatch holds, by system, the queries that have not matched yet.
type queryWatch map[string][]*idleQuery

type idleQuery struct {
	inspect.Query
	// met says of each term whether it has ever let an entity in.
	met     []bool
	nearest nearMiss
}

// A nearMiss is an entity that some of a query's terms keep out.
type nearMiss struct {
	entity     ecs.Entity
	label      string
	components []string
	frame      int
	// excluding holds the terms that keep it out, and has counts the wanted components that it has.
	excluding []int
	has       int
}

func watchQueries(systems []inspect.System) queryWatch {
	watch := queryWatch{}
	for _, s := range systems {
		for _, q := range s.Queries() {
			if !s.Builtin && len(q.Terms) > 0 {
				watch[s.Label] = append(watch[s.Label], &idleQuery{Query: q, met: make([]bool, len(q.Terms))})
			}
		}
	}
	return watch
}

// look is called before a system's turn.
func (watch queryWatch) look(w *inspect.World, system string) {
	watch.dropMatching(system)
	for _, q := range watch[system] {
		for _, table := range storeOf(w).Tables {
			if table.Len() > 0 {
				q.consider(w, table.Entities[0])
			}
		}
	}
}

// dropMatching stops watching those of a system's queries that match now.
func (watch queryWatch) dropMatching(system string) {
	watch[system] = slices.DeleteFunc(watch[system], func(q *idleQuery) bool {
		for range q.Entities() {
			return true
		}
		return false
	})
}

func (q *idleQuery) consider(w *inspect.World, e ecs.Entity) {
	miss := nearMiss{entity: e, frame: w.Position().Frame}
	for i, term := range q.Structure {
		admits := q.Admits(i, e)
		q.met[i] = q.met[i] || admits
		if !admits {
			miss.excluding = append(miss.excluding, i)
		}
		if term.Role != declare.Without && term.Name != "" && cellAt(w, e, term.Name).column != nil {
			miss.has++
		}
	}
	best := q.nearest
	if best.entity == 0 || miss.has > best.has || miss.has == best.has && len(miss.excluding) < len(best.excluding) {
		miss.label, miss.components = w.Label(e), slices.DeleteFunc(w.Components(e), isDerived)
		q.nearest = miss
	}
}

func (watch queryWatch) findings(s *survey) (findings []Finding) {
	for _, label := range s.order {
		for _, q := range watch[label] {
			if f := s.footprints[label]; f.ran {
				findings = append(findings, q.finding(f, s))
			}
		}
	}
	return findings
}

func (q *idleQuery) finding(system *footprint, s *survey) Finding {
	miss := q.nearest
	at := turnEnd{frame: max(miss.frame, system.firstRun), Turn: inspect.Turn{System: system.Label}}
	f := about(NeverMatches, Note, system.System, at)
	f.Message = fmt.Sprintf("%s's query (%s) never matches", system.Label, strings.Join(q.Terms, ", "))
	f.Remedy = "Change the query, or give the entities what it asks for. " + s.adviceToWait()
	if miss.entity == 0 {
		f.Message += ": there is no entity when it runs"
		return f
	}
	var terms, reasons []string
	for _, i := range miss.excluding {
		terms, reasons = append(terms, q.Terms[i]), append(reasons, q.reason(i))
	}
	f.Evidence = reasons
	if !slices.ContainsFunc(miss.excluding, q.isEverHad) {
		f.Message += ": no entity gets past " + english.List(terms)
	} else {
		f.Message += fmt.Sprintf(": the nearest entity, %s, is kept out by %s", miss.label, english.List(terms))
		f.Evidence = slices.Insert(reasons, 0, fmt.Sprintf("%s has %s", miss.label, english.List(miss.components)))
		f.Commands = append(f.Commands, command.Explain{Entity: fmt.Sprintf("entity(%q)", miss.entity), System: system.Label})
	}
	return f
}

// adviceToWait says how to check a query whose entities are yet to come.
func (s *survey) adviceToWait() string {
	if s.readsInput() && !slices.ContainsFunc(s.run.Journal.Frames, func(frame inspect.Frame) bool { return len(frame.Input) > 0 }) {
		return "If they only come with input or with time, check with --keys or more --frames."
	}
	return "If they only come later, check more --frames."
}

// isEverHad reports whether some entity has had the component of a term that keeps the nearest out.
func (q *idleQuery) isEverHad(term int) bool {
	return q.met[term] || slices.Contains(q.nearest.components, q.Structure[term].Name)
}

// reason says why a term keeps the nearest entity out.
func (q *idleQuery) reason(term int) string {
	role, component := q.Structure[term].Role, q.Structure[term].Name
	switch has := slices.Contains(q.nearest.components, component); {
	case component == "" || q.Structure[term].Relation:
		if q.met[term] {
			return fmt.Sprintf("other entities get past %s, but this one does not", q.Terms[term])
		}
		return fmt.Sprintf("%s is false for each entity that was tried", q.Terms[term])
	case role == declare.Without:
		return fmt.Sprintf("%s keeps out every entity that has %s", q.Terms[term], component)
	case has && role == declare.Changed:
		return fmt.Sprintf("nothing writes its %s between two runs of the system", component)
	case has:
		return fmt.Sprintf("its %s is never added between two runs of the system", component)
	case q.met[term]:
		return fmt.Sprintf("other entities have %s, but this one does not", component)
	}
	return fmt.Sprintf("no entity ever has %s when the system runs", component)
}

func (s *survey) readsInput() bool {
	for _, f := range s.footprints {
		if slices.Contains(f.access.Reads.Resources, "Input") {
			return true
		}
	}
	return false
}
