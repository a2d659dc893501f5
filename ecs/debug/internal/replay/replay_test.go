package replay

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A Seed has a Mark that is the same in every run, by which a test knows it.
type Seed struct{ Mark, Frame int }

// sower returns a system that spawns up to three seeds in each frame. Which ones depends only on its number.
func sower(number int) any {
	random := rand.New(rand.NewPCG(uint64(number), 0))
	return func(commands ecs.Commands, time ecs.Res[ecs.Time]) {
		for range random.IntN(4) {
			commands.Spawn().Insert(Seed{Mark: random.IntN(1 << 40), Frame: time.Get().FrameCount})
		}
	}
}

// wither despawns seeds after three frames, so that their indexes are used again. Those of frame 2 stay.
func wither(commands ecs.Commands, seeds ecs.Query1[Seed], time ecs.Res[ecs.Time]) {
	for e, row := range seeds.All() {
		if sown := row.Get().Frame; sown != 2 && time.Get().FrameCount-sown >= 3 {
			commands.Despawn(e)
		}
	}
}

func garden(sowers ...int) Build {
	return func() (*ecs.App, error) {
		app := ecs.NewApp(ecs.Config{})
		for _, number := range sowers {
			app.AddSystem(sower(number), ecs.Named(fmt.Sprint("sow", number)))
		}
		app.AddSystem(wither)
		return app, nil
	}
}

const frames = 20

func journal() Journal {
	return Journal{Frames: slices.Repeat([]inspect.Frame{{Duration: time.Millisecond}}, frames)}
}

// A plot is a run of the garden. marks has every seed that has lived in it.
type plot struct {
	*Runner
	births Births
	marks  map[ecs.Entity]int
}

func plant(t *testing.T, sowers ...int) *plot {
	runner, err := Start(t.Context(), garden(sowers...), new(journal()))
	if err != nil {
		t.Fatal(err)
	}
	return &plot{Runner: runner, marks: map[ecs.Entity]int{}}
}

func (p *plot) growTo(frame int) *plot {
	for !p.Reached(frame) {
		step := p.Advance()
		p.births = p.births.Add(p.Moment(), step)
		for _, e := range step.Spawned {
			p.marks[e] = ecs.Get[Seed]((*ecs.World)(step.World), e).Mark
		}
	}
	return p
}

func TestAPairingHoldsWhicheverRunIsAhead(t *testing.T) {
	mine, theirs, pairing := plant(t, 1, 2), plant(t, 2, 1), Pair(nil, nil)
	for _, to := range [][2]int{{5, 1}, {6, 12}, {frames, 13}, {frames, frames}} {
		pairing.Update(mine.growTo(to[0]).births, theirs.growTo(to[1]).births)
		for e, mark := range mine.marks {
			isSpawned := slices.Contains(slices.Collect(maps.Values(theirs.marks)), mark)
			if other := pairing.IDs[e]; isSpawned != (other != 0) || isSpawned && theirs.marks[other] != mark {
				t.Fatalf("in the frames %v, %v is paired with %v", to, e, other)
			}
		}
	}
}

func TestAnEntityIsFoundUnderOtherCode(t *testing.T) {
	old, now := plant(t, 1, 2).growTo(frames), plant(t, 3, 2, 1).growTo(frames)
	pairs := Counterparts(old.births, now.births, old.World(), now.World())
	if len(pairs) != old.World().Count() || len(pairs) < 5 {
		t.Fatalf("%d of %d entities are paired", len(pairs), old.World().Count())
	}
	for e, other := range pairs {
		if found := now.births.Find(now.World(), old.births.Identify(old.World(), e)); found != other || now.marks[other] != old.marks[e] {
			t.Errorf("%v is paired with %v, and found as %v", e, other, found)
		}
	}
}

func TestForgettingBirthsKeepsTheIdentityOfTheLiving(t *testing.T) {
	p := plant(t, 1, 2).growTo(frames)
	kept := p.births.Forget(p.births.Bytes(), p.World())
	if kept.Bytes() > p.births.Bytes()/2 {
		t.Errorf("%d of %d bytes are kept", kept.Bytes(), p.births.Bytes())
	}
	for e := range p.World().Entities(0) {
		if got, want := kept.Identify(p.World(), e), p.births.Identify(p.World(), e); got != want {
			t.Errorf("%+v has become %+v", want, got)
		}
	}
}

func TestASystemIsBlamedOnlyIfTheRunsAgreedBeforeIt(t *testing.T) {
	adding := func(amount int) Build {
		return func() (*ecs.App, error) {
			app, err := garden(1)()
			app.AddSystem(func(total ecs.ResMut[Seed], time ecs.Res[ecs.Time]) {
				total.Get().Mark += amount * (time.Get().FrameCount / 7)
			}, ecs.Named("add"))
			return app, err
		}
	}
	for _, c := range []struct {
		first, last int
		want        string
	}{
		{0, 6, "<nil>"},
		{7, frames, "add goes differently in frame 7 (Seed.mark was 1, and is 2 when run again)"},
		{9, frames, "by frame 8 the world is different (Seed.mark was 2, and is 4 when run again)"},
	} {
		found, err := CompareFreshRuns(t.Context(), adding(1), adding(2), journal(), c.first, c.last)
		if got := fmt.Sprint(found); err != nil || got != c.want {
			t.Errorf("the frames %d to %d give %s, %v", c.first, c.last, got, err)
		}
	}
}

func TestAnEditGetsOtherIDsOrBecomesForeign(t *testing.T) {
	const a, b, gone ecs.Entity = 1<<24 | 1, 1<<24 | 2, 1<<24 | 3
	ids := map[ecs.Entity]ecs.Entity{a: b, b: a, gone: 0}
	// A script keeps an id as a number.
	holding := func(reference, number ecs.Entity) value.Value {
		list := value.OfList([]value.Value{value.OfNumber(float64(number)), value.OfNumber(1)})
		return value.OfObject([]string{"goal", "path"}, []value.Value{value.OfEntity(reference), list})
	}
	edit := Edit{Edit: inspect.Edit{Path: inspect.Path{Entity: a}, Value: holding(a, b)}}
	if edit.ReplaceEntities(ids); edit.Foreign || edit.Path.Entity != b || !edit.Value.Equal(holding(b, a)) {
		t.Errorf("got %+v", edit)
	}
	edit.Target = gone
	if edit.ReplaceEntities(ids); !edit.Foreign {
		t.Error("an edit can be made without its target")
	}
}
