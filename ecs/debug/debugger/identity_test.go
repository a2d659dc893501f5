package debugger_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/recording"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

type (
	Armour struct{ Value int }
	Shield struct{}
	// A Mark tells a test which entity is which, where the debugger cannot know.
	Mark  struct{ Value int }
	Quest struct{ Goal ecs.Entity }
)

// A member is a spawn in Startup.
type member struct {
	name string
	mark int
	more []any
}

func party(members ...member) func() (*ecs.App, error) {
	return func() (*ecs.App, error) {
		app := ecs.NewApp(ecs.Config{})
		app.AddStartupSystem(func(commands ecs.Commands) {
			for _, m := range members {
				spawn := commands.Spawn().Insert(Mark{m.mark}, Armour{}).Insert(m.more...)
				if m.name != "" {
					spawn.Insert(ecs.Name{Value: m.name})
				}
			}
		}, ecs.Named("gather"))
		app.AddSystem(func(ecs.ResMut[Quest]) {}, ecs.Named("travel"))
		return app, nil
	}
}

func (s sitting) reloaded(build func() (*ecs.App, error), lines ...string) sitting {
	s.t.Helper()
	timeline, err := s.Reload(s.t.Context(), build, recording.Origin{Sim: "party"})
	noError(s.t, err)
	next := sitting{timeline, s.t}
	next.say(lines...)
	return next
}

// second returns the entity with the mark 2, or zero.
func (s sitting) second() ecs.Entity {
	for e := range s.World().Entities(0) {
		if component, ok := s.World().Get(e, "Mark"); ok && component.String() == "{value: 2}" {
			return e
		}
	}
	return 0
}

func TestAnEditFollowsItsEntityOrIsLeftOut(t *testing.T) {
	hero, boss, other := member{name: "Hero", mark: 1}, member{name: "Boss", mark: 2}, member{name: "Bard", mark: 3}
	one, two, three := member{mark: 1}, member{mark: 2}, member{mark: 3}
	shielded := func(m member) member { m.more = []any{Shield{}}; return m }
	for name, c := range map[string]struct {
		before, after []member
		follows       bool
	}{
		"a spawn above":               {[]member{hero, boss}, []member{other, hero, boss}, true},
		"another order":               {[]member{hero, boss}, []member{boss, hero}, true},
		"named, with a new component": {[]member{hero, boss}, []member{other, shielded(boss)}, true},
		"unnamed, below another kind": {[]member{one, two}, []member{other, shielded(three), one, two}, true},
		"unnamed, all with a shield":  {[]member{one, two}, []member{other, shielded(one), shielded(two)}, true},
		"one of two of the same name": {[]member{{name: "Boss", mark: 1}, boss}, []member{other, {name: "Boss", mark: 1}, boss}, true},
		"gone":                        {[]member{hero, boss}, []member{hero, other}, false},
		"one more of its kind":        {[]member{one, two}, []member{three, one, two}, false},
		"a second of its name":        {[]member{boss}, []member{{name: "Boss", mark: 3}, boss}, false},
		"only a similar one is left":  {[]member{shielded(one), two}, []member{shielded(one)}, false},
	} {
		t.Run(name, func(t *testing.T) {
			old := sitWith(t, debugger.Options{Build: party(c.before...)}, "goto 2")
			target := fmt.Sprintf("entity(%q)", old.second())
			selected := old.Identify(old.second())
			old.say("set "+target+".Armour.value = 999", "set Quest.goal = "+target, "goto 4", "despawn "+target)
			s := old.reloaded(party(c.after...), "goto 3")

			var want ecs.Entity
			if c.follows {
				want = s.second()
			}
			found, _ := s.Find(selected)
			same(t, "the selection", found, want)
			goal, err := s.Eval("Quest.goal")
			noError(t, err)
			same(t, "the reference", goal.Entity(), want)
			for e := range s.World().Entities(0) {
				armour, _ := s.World().Get(e, "Armour")
				same(t, fmt.Sprint("whether the edit hit ", e), armour.String() == "{value: 999}", e == want)
			}
			s.say("goto 4")
			if c.follows {
				same(t, "the despawned", s.second(), 0)
				same(t, "warnings", len(s.Problems()), 0)
				return
			}
			same(t, "entities", s.World().Count(), len(c.after))
			if problems := s.Problems(); len(problems) != 3 || !strings.Contains(problems[0].Text, "left out the edit `set ") {
				t.Errorf("the warnings are %v", problems)
			}
			// An edit that was left out comes back with the code that it was made for.
			back := s.reloaded(party(c.before...), "goto 3")
			same(t, "armour", back.say("print "+target+".Armour.value"), "999")
		})
	}
}

func TestTheOldCodeIsComparedEntityByEntity(t *testing.T) {
	hero, boss := member{name: "Hero", mark: 1}, member{name: "Boss", mark: 2}
	old := sitWith(t, debugger.Options{Build: party(hero, boss)}, "set Quest.goal = Boss", "goto 2")
	swapped := old.reloaded(party(boss, hero))
	found := swapped.compared("goto 2")
	same(t, "first", found.First, "")
	same(t, "the ghost", found.Old.Name(found.Counterpart(swapped.second())), "Boss")

	same(t, "first", old.reloaded(party(member{name: "Bard"}, hero, boss)).compared("goto 2").First, "frame 0: Bard 1v1 is only in the new future")
	boss.mark = 5
	same(t, "first", old.reloaded(party(boss, hero)).compared("goto 2").First, "frame 0: Boss.Mark.value is 5, and was 2 in the old future")
}

func TestTheOldCodeIsComparedInItsLinksAndVariablesToo(t *testing.T) {
	const source = `
import { addSystem, addStartupSystem, defineSystem, defineRelation, Commands } from 'esengine'
const Likes = defineRelation('Likes')
const STRIDE = 1
let laps = 0
addStartupSystem(defineSystem([Commands()], (commands) => {
  const ann = commands.spawn('Ann').id(), bob = commands.spawn('Bob').id()
  commands.spawn('Cy').relate(Likes, ann)
}))
addSystem(defineSystem([], () => { laps += STRIDE }))`
	old := sitWith(t, debugger.Options{Build: scriptOf(t, source)}, "goto 2")
	for _, c := range []struct{ was, is, first string }{
		{"STRIDE = 1", "STRIDE = 2", `frame 1: variable("laps") is 2, and was 1 in the old future`},
		{"let laps", "let unused = 7, laps", ""},
		{"Likes, ann", "Likes, bob", "frame 0: Cy.Likes[0] is 2v1, and was 1v1 in the old future"},
		{"ann = commands.spawn('Ann').id(), bob = commands.spawn('Bob').id()", "bob = commands.spawn('Bob').id(), ann = commands.spawn('Ann').id()", ""},
	} {
		same(t, c.is, old.reloaded(scriptOf(t, strings.Replace(source, c.was, c.is, 1))).compared("goto 2").First, c.first)
	}
}

func scriptOf(t testing.TB, source string) func() (*ecs.App, error) {
	t.Helper()
	project, err := script.OpenFS(fstest.MapFS{"main.ts": {Data: []byte(source)}}, "main.ts", script.Options{})
	noError(t, err)
	return func() (*ecs.App, error) { return project.Sim.New(ecs.Config{}, nil) }
}

func TestAStopThatStillHasItsOldIDsIsNotShared(t *testing.T) {
	path := fileWith(t, "")
	old := sitBy(t, pond, "goto 6", "watch 5v1.Fly", "break hop")
	old.reloaded(pondAfter(2), "goto 1", "share "+path)
	same(t, "stops", readBack(t, path).Bookmark.Stops, []string{"break hop"})
}
