package search

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

type Lamp struct{ Colour, Level int }

func install(commands ecs.Commands) { commands.SpawnNamed("Hall").Insert(Lamp{}) }

// dim sometimes writes the level that is there already.
func dim(lamps ecs.Query1[ecs.Mut[Lamp]], random ecs.ResMut[ecs.Rand]) {
	for _, row := range lamps.All() {
		if random.Get().IntN(8) == 0 {
			row.Get().Level = random.Get().IntN(3)
		}
		row.Get().Colour++
	}
}

func replace(commands ecs.Commands, names ecs.Query1[ecs.Name], random ecs.ResMut[ecs.Rand], time ecs.Res[ecs.Time]) {
	for e := range names.All() {
		switch roll := random.Get().IntN(30); {
		case time.Get().FrameCount == 140:
			commands.Despawn(e)
		case roll == 0:
			commands.Entity(e).Remove(Lamp{})
		case roll < 4:
			commands.Entity(e).Insert(Lamp{Level: 5})
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// walk is the plain model. It takes 150 frames, which have several keyframes, one system at a time,
// and notes each change to the level of the lamp.
func walk(t *testing.T) (h *history.History, level inspect.Path, writes []Write) {
	h, err := history.Open(t.Context(), history.Options{Build: func() (*ecs.App, error) {
		app := ecs.NewApp(ecs.Config{})
		app.AddStartupSystem(install)
		app.AddSystem(dim)
		app.AddSystem(replace)
		return app, nil
	}})
	must(t, err)
	level = inspect.Path{Entity: 1<<24 | 1, Name: "Lamp", Fields: []string{"level"}}
	var was value.Value
	for h.Position().Frame < 150 {
		must(t, h.Forward(t.Context(), history.BySystem, 1, history.Playing, nil))
		if now, _ := h.World().Read(level); !now.Equal(was) {
			turn, _ := h.World().LastTurn()
			writes, was = append(writes, Write{At: h.Position(), Author: Author{By: turn.System}, Old: was, New: now}), now
		}
	}
	return h, level, writes
}

func told(writes []Write) []string {
	return english.Words(writes, func(w Write) string { return fmt.Sprint(w.At, w.By, w.Old, w.New) })
}

func TestTheLatestWritesAreThoseOfAPlainWalk(t *testing.T) {
	h, level, all := walk(t)
	random := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		must(t, h.Seek(t.Context(), trace.Position{Frame: random.IntN(150), Turn: 1 + random.IntN(2)}))
		count := 1 + random.IntN(len(all))
		want := slices.DeleteFunc(slices.Clone(all), func(w Write) bool { return w.At.Compare(h.Position()) > 0 })
		want = want[max(0, len(want)-count):]
		got, err := RecentWrites(t.Context(), h, level, count)
		if err != nil || !slices.Equal(told(got), told(want)) {
			t.Fatalf("the last %d before %v are\n%q, %v, want\n%q", count, h.Position(), told(got), err, told(want))
		}
		// Two paths into one component are read together.
		last, err := LastWrites(t.Context(), h, []inspect.Path{{Entity: level.Entity, Name: "Lamp", Fields: []string{"colour"}}, level})
		if err != nil || !slices.Equal(told(last[1:]), told(want[len(want)-1:])) {
			t.Fatalf("the last before %v is %q, %v", h.Position(), told(last), err)
		}
	}
}

func TestAStoryCountsTheChangesOfAPlainWalk(t *testing.T) {
	h, level, all := walk(t)
	want := map[string]int{}
	for _, w := range all {
		if w.Old.Kind() == value.Number && w.New.Kind() == value.Number {
			want[w.By]++
		}
	}
	story, err := StoryOf(t.Context(), h, level.Entity)
	must(t, err)
	got := map[string]int{}
	for _, chapter := range story.Chapters {
		if chapter.Field == "Lamp.level" {
			got[chapter.Author.By] = chapter.Count
		}
	}
	if last := story.Chapters[len(story.Chapters)-1]; !maps.Equal(got, want) || len(want) != 2 || last.Kind != inspect.EntityDespawned {
		t.Errorf("the story has the changes %v, want %v, and ends in %+v", got, want, last)
	}
}

func TestALongValueIsNarrowedToWhatChanged(t *testing.T) {
	// grid has three rows of zeros, with a 1 in some of its cells.
	grid := func(width int, ones ...int) value.Value {
		cells := slices.Repeat([]value.Value{value.OfNumber(0)}, 3*width)
		for _, cell := range ones {
			cells[cell] = value.OfNumber(1)
		}
		var rows []value.Value
		for row := range slices.Chunk(cells, width) {
			rows = append(rows, value.OfList(row))
		}
		return value.OfList(rows)
	}
	for _, c := range []struct {
		width int
		ones  []int
		want  string
	}{
		{2, []int{3}, "[] [[0, 0], [0, 1], [0, 0]] 0"},
		{6, []int{7, 8}, "[1] [0, 1, 1, 0, 0, 0] 0"},
		{100, []int{5, 150, 299}, "[0 5] 1 2"},
	} {
		fields, _, is, more := Narrow(grid(c.width), grid(c.width, c.ones...))
		if got := fmt.Sprint(fields, is, more); got != c.want {
			t.Errorf("%v of %d columns give %s, want %s", c.ones, c.width, got, c.want)
		}
	}
}
