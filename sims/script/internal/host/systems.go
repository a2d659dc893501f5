package host

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// systems adds systems to schedules. It holds them back until the modules have run,
// because those of plugins and libraries go ahead of the script's own.
type systems struct {
	*common
	runner *runner

	defined []*systemDef
	added   []*addition
	// all is filled in when they are registered.
	all []*system
	// rank is given to the systems that are being added now.
	rank int
	// buildPlugins and finishPlugins are nil unless the script imports addPlugin.
	buildPlugins, finishPlugins goja.Callable
	// registered is set once the engine has been given the systems. No more can be added then.
	registered bool
}

// The ranks, by which systems are registered. Within one, the order of adding counts.
const (
	libraryRank = -10
	pluginRank  = -1
	scriptRank  = 0
	finishRank  = 1
)

// An addition is a systemDef with its timing. Each becomes one system.
type addition struct {
	*systemDef
	timing   timing
	ordering ordering
	// set names the set that it is a member of. If chained, it follows the previous member.
	set     string
	chained bool
	rank    int
	// addedAt is the line that added it.
	addedAt trace.Source
}

// A timing says when a system runs: in a schedule, or on an occasion such as OnAdd(Burning).
type timing struct {
	schedule ecs.Schedule
	on       declare.Occasion
}

// A system is one that the engine runs.
type system struct {
	guest  inspect.Guest
	timing timing
	// functions holds its body and those of its conditions.
	functions []goja.Value
	// title names it in a message.
	title string
	// overruns counts the turns in a row that have had to be stopped.
	overruns int
}

// maxSystems ends a loop that adds systems for ever.
const maxSystems = 10_000

func (ss *systems) export(m *module) {
	addTo := func(function string, schedule ecs.Schedule) native {
		return func(call goja.FunctionCall) goja.Value {
			ss.add(function, timing{schedule: schedule}, call.Argument(0))
			return nil
		}
	}
	m.addFunctions(methods{
		"defineSystem(parameters, run, options)": ss.defineSystem,
		"defineSystemSet(name, options)":         ss.defineSet,
		"addSystem(system)":                      addTo("addSystem", ecs.Update),
		"addStartupSystem(system)":               addTo("addStartupSystem", ecs.Startup),
		"addSystemToSchedule(schedule, system)": func(call goja.FunctionCall) goja.Value {
			ss.add("addSystemToSchedule", ss.timing(call.Argument(0), "addSystemToSchedule"), call.Argument(1))
			return nil
		},
		"addSystemSetToSchedule(schedule, set)": ss.addSet,
	})
	ss.exportConditions(m)
}

func (ss *systems) requireLoading(function string) {
	if ss.registered {
		throw("%s comes too late: add every system outside systems, before the first frame", function)
	}
}

func (ss *systems) add(function string, at timing, v goja.Value) *addition {
	def, ok := unwrap[*systemDef](v)
	if _, isSet := unwrap[*systemSet](v); isSet {
		throw("%s needs a system, not a set. Write addSystemSetToSchedule(Schedule.Update, set)", function)
	} else if !ok {
		throw("%s needs what defineSystem returns, not %s. Write %[1]s(defineSystem([…], (…) => { … })), with what the system needs in the list", function, ss.js.show(v))
	}
	ss.requireLoading(function)
	if len(ss.added) == maxSystems {
		throw("there are %d systems, which is the limit", maxSystems)
	}
	added := &addition{systemDef: def, timing: at, ordering: def.ordering, rank: ss.rank, addedAt: ss.js.here()}
	def.isAdded, ss.added = true, append(ss.added, added)
	return added
}

// timing reads what OnEnter or OnExit returns, or a member of the prelude's enum
// Schedule, whose names are the engine's.
func (ss *systems) timing(v goja.Value, function string) timing {
	if on, ok := unwrap[declare.Occasion](v); ok {
		if on.Kind != declare.OnEnter && on.Kind != declare.OnExit {
			throw("%s needs a schedule first, not what an observer waits for. Use addObserver", function)
		}
		return timing{on: on}
	}
	if goja.IsNumber(v) {
		name := ss.js.prelude.exports.Get("Schedule").ToObject(ss.js.vm).Get(v.String())
		for schedule := ecs.Startup; name != nil && schedule <= ecs.Last; schedule++ {
			if schedule.String() == name.String() {
				return timing{schedule: schedule}
			}
		}
	}
	throw("%s needs a schedule first, such as Schedule.FixedUpdate, not %s", function, ss.js.show(v))
	return timing{}
}

// runPlugins builds and then finishes the plugins, if there are any.
func (ss *systems) runPlugins() (goja.Value, error) {
	if ss.buildPlugins == nil {
		return nil, nil
	}
	ss.rank = pluginRank
	if _, err := ss.buildPlugins(goja.Undefined()); err != nil {
		return nil, err
	}
	ss.rank = finishRank
	return ss.finishPlugins(goja.Undefined())
}

// registerAll hands the systems to the engine.
func (ss *systems) registerAll() (goja.Value, error) {
	ss.registered = true
	slices.SortStableFunc(ss.added, func(a, b *addition) int { return a.rank - b.rank })
	for _, added := range ss.added {
		if err := ss.js.try(func() { ss.register(added) }); err != nil {
			return nil, &trace.Failure{Err: ss.js.explain(err), Source: added.addedAt}
		}
	}
	for _, def := range ss.defined {
		if !def.isAdded {
			ss.engine.NoteUnadded(def.about)
		}
	}
	ss.added, ss.defined = nil, nil
	return nil, nil
}

func (ss *systems) register(added *addition) {
	about := added.about
	about.Schedule, about.On, about.Set, about.Chained = added.timing.schedule, added.timing.on, added.set, added.chained
	about.Constraints = added.ordering.constraints
	name := strings.TrimSpace("the system " + cmp.Or(about.Name, about.Variable))
	s := &system{timing: added.timing, functions: slices.Clone(added.hooks), title: name + " at " + about.Source.String()}

	ss.all = append(ss.all, s)

	var call func() (goja.Value, error)
	s.guest = must(ss.engine.AddSystem(about, func(ctx context.Context) error { return ss.runner.runSystem(ctx, s, call) }))
	call = added.function.bind(s)
	for _, c := range added.ordering.conditions {
		c.attach(s)
	}
	ss.declareTouches(s, added)
}
