package profile

import (
	"cmp"
	"slices"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/memory"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/stages"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A Report is the profile of a run.
type Report struct {
	Frames int
	// Systems has the one that took longest first.
	Systems []System
	// Frame lays out the mean frame on any number of cores.
	Frame stages.Timing
}

// A System holds the figures of one system.
type System struct {
	inspect.System

	// These are measured, and differ from run to run. Share is its part of all systems' time, from 0 to 1.
	Median, Max, Total time.Duration
	Share              float64

	// These are counted. Rows is the mean number that its queries match in a run.
	Runs int
	Rows float64

	// These come from the models.
	Stage      int
	CacheLines memory.Figures
}

// Report sums up the run, whose world is given.
func (p *Profiler) Report(w *inspect.World) Report {
	report, schedules := Report{Frames: w.Position().Frame}, stages.Of(w)
	var total time.Duration
	perFrame := map[string]time.Duration{}
	for _, described := range w.Systems() {
		s := p.recordOf(described.Label).sumUp()
		s.System, s.Stage = described, stages.Find(schedules, described.Label).Stage
		for _, layout := range memory.Layouts {
			s.CacheLines[layout] = memory.CacheLines(w, described, layout)
		}
		report.Systems, total = append(report.Systems, s), total+s.Total
		perFrame[s.Label] = s.Total / time.Duration(max(1, report.Frames))
	}
	for i, s := range report.Systems {
		report.Systems[i].Share = float64(s.Total) / float64(max(1, total))
	}
	slices.SortStableFunc(report.Systems, func(a, b System) int { return cmp.Compare(b.Total, a.Total) })
	report.Frame = stages.Time(stages.OfFrame(schedules), perFrame)
	return report
}

// The computer or the garbage collector can hold any system up for some milliseconds, which is more than all the runs of
// a small one take. So the slowest hundredth of the runs count like the next slowest, unless they reach maxHoldUp.
const maxHoldUp = 50 * time.Millisecond

func (r *record) sumUp() (s System) {
	if len(r.took) == 0 {
		return s
	}
	slices.Sort(r.took)
	highest := r.took[len(r.took)-1-len(r.took)/100]
	for _, took := range r.took {
		if took < maxHoldUp {
			took = min(took, highest)
		}
		s.Total += took
	}
	s.Runs = len(r.took)
	s.Median, s.Max, s.Rows = r.took[(s.Runs-1)/2], r.took[s.Runs-1], float64(r.rows)/float64(s.Runs)
	return s
}
