// Package session runs one sim for the sandbox, off the interface's goroutine.
//
// A timeline is for one goroutine at a time, and a system may take for ever. So
// whatever the user asks for waits in line as a task, [Session.Work] lends the
// timeline to one job at a time, and [Session.Finish] takes it back. In between
// there is only the [Status] to look at, which was copied out before.
package session

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/crash"
)

// A Session is a sim on its timeline, with the state of play. It starts paused.
type Session struct {
	ctx      context.Context
	end      context.CancelFunc
	run      *launch.Run
	options  Options
	timeline *debugger.Timeline
	// inUse is locked by the job that has the timeline.
	inUse sync.Mutex

	tasks  []task
	job    *job
	status Status

	playing bool
	pacer   pacer
	// bySystem is set when the latest move ended at a system, and not at a frame or a fixed step.
	bySystem bool
	// Selection, if set, tells which entity is open in the Inspector, for a shared file.
	Selection func() ecs.Entity
	// replaying holds the timeline of new code while a job brings it to the position of the old.
	replaying atomic.Pointer[debugger.Timeline]
	staging

	input
	lookups
}

// A task is something to do with the timeline.
type task struct {
	// doing is what the screen says if it takes long.
	doing string
	kind  taskKind
	// start, if set, runs on the interface's goroutine just before run does on another.
	start func()
	run   func(context.Context, *debugger.Timeline) Outcome
}

type taskKind uint8

const (
	ordinary taskKind = iota
	// An editing task is, or may be, a change by hand.
	editing
	playback
	replaying
	// A scrub is worth doing only if no other comes after it.
	scrub
	// A lookup changes nothing, and gives way to any other task.
	lookup
)

type job struct {
	task
	started time.Time
	cancel  context.CancelCauseFunc
	// system is the latest that was seen running, and since is when it was first seen.
	system string
	since  time.Time
}

// An Outcome is what a finished task has to tell.
type Outcome struct {
	// Line is the console line that was run, if it was one.
	Line         string
	Answer, News string
	Err          error
	// Reloaded is set when the sim's files were read again, well or not.
	Reloaded bool
	// Counterparts gives the new ids of the chosen entities after a reload that replayed. One
	// that was not found for sure is left out. It is nil if no id has changed its meaning.
	Counterparts map[ecs.Entity]ecs.Entity
	// Select is the entity that was selected where a file was shared, or zero.
	Select ecs.Entity
	// Shared is the recording that [Session.Share] was asked for.
	Shared []byte

	// then runs on the interface's goroutine, once it has the timeline back.
	then func()
}

// Done is the message with which a job gives the timeline back.
type Done struct {
	job     *job
	outcome Outcome
}

func newSession(ctx context.Context, run *launch.Run, options Options) *Session {
	s := &Session{run: run, pacer: newPacer(), options: options.withDefaults()}
	s.ctx, s.end = context.WithCancel(ctx)
	s.held, s.frameSource = keymap.NewHeld(options.HoldTime), &frameSource{run: run}
	s.held.SetPaused(true, time.Time{})
	return s
}

// Open builds the sim, and puts its Startup in line.
func Open(ctx context.Context, run *launch.Run, options Options) (*Session, error) {
	s, err := newSession(ctx, run, options).open(run.Options(), run.Open)
	if err == nil {
		s.timeline.Plots.Set(run.Sim.Plots)
		s.copyStatus()
	}
	return s, err
}

// Preview is like Open for a run that keeps no history and writes no recording. It ends with ctx.
func Preview(ctx context.Context, run *launch.Run) (*Session, error) {
	return newSession(ctx, run, Options{}).open(debugger.Options{Build: run.Build, Budget: -1}, debugger.Open)
}

func (s *Session) open(options debugger.Options, open func(context.Context, debugger.Options) (*debugger.Timeline, error)) (*Session, error) {
	options.Frames = s.frameSource.frame
	var err error
	s.timeline, err = open(s.ctx, options)
	if err != nil {
		s.end()
		return nil, err
	}
	s.copyStatus()
	if s.run.Resumed() || s.run.Bookmark() != nil {
		s.resume()
	} else {
		s.Goto(0)
	}
	return s, nil
}

// resume goes to where a run was kept or shared. The keys that were down there are the user's again.
func (s *Session) resume() {
	s.rewound = true
	run, bookmark := s.run, s.run.Bookmark()
	s.enqueue(task{doing: "resuming", run: func(ctx context.Context, t *debugger.Timeline) Outcome {
		err := run.Resume(ctx, t)
		outcome := Outcome{Err: err, News: "Resumed at " + t.World().Where() + "."}
		outcome.then = func() { s.bySystem = !t.World().FrameEnded() }
		if bookmark != nil && t.World().Valid(bookmark.Selected) {
			outcome.Select = bookmark.Selected
		}
		if bookmark != nil && bookmark.Note != "" {
			outcome.Line, outcome.Answer = "the note", "Note: "+bookmark.Note
		}
		return outcome
	}})
}

// Over returns a session that only looks at a timeline, which stays the caller's and gets the sim's plots. It ends with ctx.
func Over(ctx context.Context, timeline *debugger.Timeline, run *launch.Run) *Session {
	s := newSession(ctx, run, Options{})
	s.timeline = timeline
	timeline.Plots.Set(run.Sim.Plots)
	s.copyStatus()
	s.held.Reset(s.status.Down, time.Time{})
	return s
}

// Run returns what is being run. A reload replaces it.
func (s *Session) Run() *launch.Run { return s.run }

// Close ends the run and its recording. It does not wait long for a system that is
// stuck: a recording is whole up to its last frame in any case.
func (s *Session) Close() error {
	const maxWait = 500 * time.Millisecond
	s.end()
	closed := make(chan error, 1)
	go func() {
		s.inUse.Lock()
		defer s.inUse.Unlock()
		closed <- s.timeline.Close()
	}()
	select {
	case err := <-closed:
		return err
	case <-time.After(maxWait):
		return nil
	}
}

// Idle reports whether no job has the timeline, so that [Session.View] may be called.
func (s *Session) Idle() bool { return s.job == nil }

// CaughtUp reports whether all that was asked for has been done.
func (s *Session) CaughtUp() bool { return s.job == nil && len(s.tasks) == 0 }

// Editing reports whether an edit may be waiting or running, so that the Status does not show it yet.
func (s *Session) Editing() bool {
	return s.job != nil && s.job.kind == editing || slices.ContainsFunc(s.tasks, func(t task) bool { return t.kind == editing })
}

func (s *Session) enqueue(t task) {
	if last := len(s.tasks) - 1; last >= 0 && t.kind == scrub && s.tasks[last].kind == scrub {
		s.tasks = s.tasks[:last]
	}
	s.tasks = append(s.tasks, t)
	s.CancelLookup()
}

// CancelLookup gives up a lookup, because something more pressing needs the timeline.
func (s *Session) CancelLookup() {
	if s.job != nil && s.job.kind == lookup {
		s.job.cancel(nil)
	}
}

// Cancel pauses, forgets the tasks in line, and ends the present one as soon as its system returns.
func (s *Session) Cancel(now time.Time) {
	s.tasks = nil
	s.Pause(now)
	if s.job != nil {
		s.job.cancel(nil)
		s.givenUp = s.job.kind == lookup
	}
}

// Work returns the next job, or nil. Run it on any goroutine, and pass its result to Finish.
func (s *Session) Work(now time.Time) func() Done {
	if s.job != nil {
		return nil
	}
	t, ok := s.nextTask(now)
	if !ok {
		return nil
	}
	if t.start != nil {
		t.start()
	}
	ctx, cancel := context.WithCancelCause(s.ctx)
	j, timeline := &job{task: t, started: now, cancel: cancel}, s.timeline
	s.job = j
	return func() Done {
		s.inUse.Lock()
		defer s.inUse.Unlock()
		defer cancel(nil)
		if err := s.ctx.Err(); err != nil {
			return Done{j, Outcome{Err: err}}
		}
		return Done{j, t.run(ctx, timeline)}
	}
}

func (s *Session) nextTask(now time.Time) (task, bool) {
	if len(s.tasks) > 0 {
		t := s.tasks[0]
		s.tasks = s.tasks[1:]
		return t, true
	}
	if t, ok := s.nextLookup(); ok {
		return t, true
	}
	return s.nextPlay(now)
}

// Finish takes the timeline back. It reports false for another session's message.
func (s *Session) Finish(done Done, now time.Time) (Outcome, bool) {
	if done.job != s.job {
		return Outcome{}, false
	}
	s.job = nil
	outcome, before := done.outcome, s.status
	if outcome.then != nil {
		outcome.then()
	}
	if done.job.kind == lookup {
		s.pacer.ticks = min(s.pacer.ticks, 2)
		return outcome, true
	}
	if done.job.kind != playback {
		s.pacer.ticks = 0 // Time spent in the debugger is not owed to the sim.
	}
	s.run.NotePosition(s.timeline)
	crash.SetResumable(s.run.Kept())
	s.copyStatus()
	s.forgetLookups()
	s.followHistory(before, now)
	if outcome.Err != nil && !outcome.Reloaded {
		s.Pause(now)
	}
	if errors.Is(outcome.Err, context.Canceled) {
		s.givenUp = true // A lookup from here could take as long again.
		outcome.Err, outcome.News = nil, "Cancelled at "+s.timeline.World().Where()+"."
	}
	return outcome, true
}

// Busy describes a job that is taking long.
type Busy struct {
	Doing string
	// Replaying is set for the replay after a save. The user can keep the world instead.
	Replaying bool
	history.Status
	// Stuck is how long one system has been running. It is zero until that is long too.
	Stuck time.Duration
}

// Busy reports whether the present job has taken long enough for the screen to say so. Call it
// at every tick, so that it can tell one slow system from many quick ones.
func (s *Session) Busy(now time.Time) (Busy, bool) {
	j := s.job
	if j == nil {
		return Busy{}, false
	}
	busy := Busy{Doing: j.doing, Replaying: j.kind == replaying, Status: cmp.Or(s.replaying.Load(), s.timeline).Status()}
	if running := busy.System + "@" + strconv.Itoa(busy.Done); running != j.system {
		j.system, j.since = running, now
	}
	if busy.System != "" && now.Sub(j.since) >= s.options.BusyAfter {
		busy.Stuck = now.Sub(j.since)
	}
	return busy, now.Sub(j.started) >= s.options.BusyAfter
}

// Context returns one that ends with the session, for work that goes on beside it.
func (s *Session) Context() context.Context { return s.ctx }
