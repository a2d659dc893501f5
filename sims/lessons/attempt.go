package lessons

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons/format"
)

// An Attempt follows a learner's work on one page. Its fields are for reading.
type Attempt struct {
	// Picked holds the indexes of the answers tried, the latest last.
	Picked []int
	// Reached counts the goals that the world has reached, and Held the frames for
	// which the next one has held.
	Reached, Held int
	// Advice is the latest hint, or what a trap has to say if Trapped is set.
	Advice  format.Prose
	Trapped bool
	// Trouble says why a goal cannot be judged, as when its entity has been despawned.
	Trouble error

	page       format.Page
	hintsShown int
	goal       streak
	traps      []streak
	// activeTrap is the trap that held at the last look, counted from 1, or 0 for none.
	activeTrap int
	// editsAtTrap is the number of edits that had been made when a trap last began to hold.
	editsAtTrap int
}

// Attempt begins work on a page.
func (l *Lesson) Attempt(page int) *Attempt {
	return &Attempt{page: l.Pages[page], traps: make([]streak, len(l.Pages[page].Traps))}
}

// Passed reports whether the right answer has been picked and every goal reached.
func (a *Attempt) Passed() bool {
	if len(a.page.Answers) > 0 {
		return slices.ContainsFunc(a.Picked, func(i int) bool { return a.page.Answers[i].Right })
	}
	return a.Reached == len(a.page.Goals)
}

// Pick tries an answer, by its index. One that does not exist is ignored.
func (a *Attempt) Pick(answer int) {
	if answer >= 0 && answer < len(a.page.Answers) {
		a.Picked = append(slices.DeleteFunc(a.Picked, func(i int) bool { return i == answer }), answer)
		a.Advice = nil
	}
}

// Hint makes the next hint the advice. After the last comes the first again.
func (a *Attempt) Hint() {
	if len(a.page.Hints) > 0 {
		a.Advice, a.Trapped = a.page.Hints[a.hintsShown%len(a.page.Hints)], false
		a.hintsShown++
	}
}

// Observe checks whether the world has reached the next goal. Call it whenever the
// timeline has moved or been edited, and say whether it is playing on.
func (a *Attempt) Observe(timeline *debugger.Timeline, playing bool) {
	if a.Reached == len(a.page.Goals) {
		return
	}
	a.Trouble = nil
	if a.inTrap(timeline, playing) {
		a.goal, a.Held = streak{}, 0
		return
	}
	for a.Reached < len(a.page.Goals) && a.holds(&a.goal, a.page.Goals[a.Reached], timeline, playing) {
		a.Reached++
		a.goal, a.Advice, a.Trapped = streak{}, nil, false
	}
	a.Held = a.goal.frames()
}

// inTrap reports whether a trap holds. A trap may hold for one frame only, so its
// advice stays until the learner has made another edit.
func (a *Attempt) inTrap(timeline *debugger.Timeline, playing bool) bool {
	before, edits := a.activeTrap, timeline.Overview().Undoable
	a.activeTrap = 0
	for i, trap := range slices.Backward(a.page.Traps) {
		if a.holds(&a.traps[i], trap, timeline, playing) {
			a.activeTrap = i + 1
		}
	}
	switch {
	case a.activeTrap > 0 && a.activeTrap != before:
		a.Advice, a.Trapped, a.editsAtTrap = a.page.Traps[a.activeTrap-1].Text, true, edits
	case a.activeTrap == 0 && a.Trapped && edits != a.editsAtTrap:
		a.Advice, a.Trapped = nil, false
	}
	return a.activeTrap > 0
}

func (a *Attempt) holds(held *streak, goal format.Goal, timeline *debugger.Timeline, playing bool) bool {
	reached, err := held.reached(goal, timeline, playing)
	if err != nil {
		a.Trouble = err
	}
	return reached
}
