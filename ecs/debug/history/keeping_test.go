package history

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// The model of what the archive takes is that releasing every snapshot leaves nothing.
func TestTheArchiveAccountsForEveryByte(t *testing.T) {
	for seed, budget := range []int{0, 200_000, 20_000, 1} {
		for _, extra := range []func() any{nil, countInClosure} {
			random := rand.New(rand.NewPCG(uint64(seed), 7))
			timeline := openAt(t, 100, Options{Build: fuses(extra), Frames: unevenFrames(random), Budget: budget})
			a := &timeline.past.archive
			for range 40 {
				must(t, randomMove(t.Context(), t, timeline, random))
				for _, kept := range []series{a.keyframes, a.window, a.hashes} {
					for i, s := range kept {
						if i > 0 && !kept[i-1].at.Before(s.at) || timeline.head.Before(s.at) || s.unconfirmed {
							t.Fatalf("budget %d: with the head at %v, it keeps %+v", budget, timeline.head, s)
						}
					}
				}
			}
			a.dropAfter(moment{Edits: -1})
			if a.bytes != 0 || a.windowBytes != 0 {
				t.Errorf("budget %d: an empty archive takes %d bytes, and its window %d", budget, a.bytes, a.windowBytes)
			}
		}
	}
}

// The model is a plain list of all notes. The problems come at most once a frame, where the log's counts are exact.
func TestTheLogAgreesWithAPlainList(t *testing.T) {
	type entry struct {
		at   moment
		note trace.Note
	}
	random := rand.New(rand.NewPCG(1, 2))
	var log noteLog
	var all []entry
	var now moment
	add := func(kind trace.NoteKind, text string) {
		note := trace.Note{Kind: kind, At: now.Position, Text: text}
		log.add(now.Edits, note)
		all = append(all, entry{now, note})
	}
	for i := range 600 {
		switch random.IntN(12) {
		case 0:
			now.Edits++
			add(trace.Spawned, fmt.Sprint(i))
			add(trace.Warned, fmt.Sprint("about edit ", i))
		case 1:
			if len(all) > 0 {
				now = all[max(0, len(all)-1-random.IntN(8))].at
				log.dropAfter(now)
				all = slices.DeleteFunc(all, func(e entry) bool { return now.Before(e.at) })
			}
		default:
			now.Position = trace.Position{Frame: now.Frame + 1, Turn: 1}
			add([]trace.NoteKind{trace.Logged, trace.Failed, trace.Failed}[random.IntN(3)], "again")
		}
		at := trace.Position{Frame: max(0, now.Frame-random.IntN(5)), Turn: 1}
		got, want := map[string]int{}, map[string]int{}
		for _, e := range all {
			if e.at.Compare(at) <= 0 {
				want[fmt.Sprint(e.note.Kind, e.note.Text)]++
			}
		}
		for _, note := range log.notesUpTo(at) {
			got[fmt.Sprint(note.Kind, note.Text)]++
		}
		for _, problem := range log.problemsUpTo(at) {
			got[fmt.Sprint(problem.Kind, problem.Text)] += problem.Count
		}
		if !maps.Equal(got, want) {
			t.Fatalf("after change %d, the log up to %v has %v, want %v", i, at, got, want)
		}
	}
}

func TestAFloodPushesOutNeitherTheFirstNorTheLatestProblem(t *testing.T) {
	const frames = 3 * maxNotes
	var log noteLog
	for frame := range frames {
		at := trace.Position{Frame: frame}
		log.add(0, trace.Note{Kind: trace.Logged, At: at}, trace.Note{Kind: trace.Failed, At: at, Text: fmt.Sprint(frame)})
	}
	log.dropAfter(moment{Position: trace.Position{Frame: frames - 2}})
	problems := log.problemsUpTo(trace.Position{Frame: frames})
	if n := len(problems); n > maxProblems || problems[0].At.Frame != 0 || problems[n-1].At.Frame != frames-2 {
		t.Errorf("%d problems, from %v to %v", n, problems[0].At, problems[n-1].At)
	}
	if n := len(log.notes); !log.dropped || n < maxNotes || n > 2*maxNotes || log.notes[n-1].At.Frame != frames-2 {
		t.Errorf("%d notes, up to %v", n, log.notes[n-1].At)
	}
}
