package sandbox

import (
	"image"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/layout"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// A workspace holds the panels, and knows which are shown, where, and which has the focus.
type workspace struct {
	session *session.Session
	options Options
	theme   *theme.Theme

	panels    map[panel.Name]panel.Panel
	world     *panel.World
	systems   *panel.Systems
	inspector *panel.Inspector
	events    *panel.Events
	plots     *panel.Plots
	fixed     *panel.Fixed
	source    *panel.Source
	console   *panel.Console

	plan   layout.Plan
	places []layout.Place
	// line is the one of a script that the latest picture stood at, or nil.
	line *trace.Line
	// firstProblem is the run's first error, or else its first warning, as of the latest picture.
	firstProblem trace.Diagnosis
	// picture holds the panels as they were last drawn, for when a job has the world.
	picture canvas.Canvas
}

// corePanels is in the order of Tab.
var corePanels = []panel.Name{panel.WorldName, panel.SystemsName, panel.InspectorName, panel.EventsName, panel.FixedName}

func newWorkspace(s *session.Session, options Options) *workspace {
	w := &workspace{session: s, options: options}
	w.reset(s.Run().Sim)
	s.Selection = func() ecs.Entity { return w.inspector.Selected() }
	return w
}

// reset makes fresh panels for a sim.
func (w *workspace) reset(sim sims.Sim) {
	w.world, w.systems, w.inspector = &panel.World{Controls: sim.Controls}, &panel.Systems{}, panel.NewInspector()
	w.events, w.plots, w.console = &panel.Events{}, panel.NewPlots(len(sim.Plots) > 0), &panel.Console{}
	w.fixed, w.source = &panel.Fixed{}, &panel.Source{Files: sim.Files}
	w.plan, w.places = layout.Plan{Focus: panel.WorldName, ConsoleHeight: w.console.Height}, nil
	w.panels = map[panel.Name]panel.Panel{
		panel.WorldName: w.world, panel.SystemsName: w.systems, panel.InspectorName: w.inspector,
		panel.EventsName: w.events, panel.FixedName: w.fixed, panel.PlotsName: w.plots,
		panel.TablesName: &panel.Tables{}, panel.SourceName: w.source, panel.ConsoleName: w.console,
		panel.MemoryName: &panel.Memory{}, panel.StagesName: &panel.Stages{},
	}
	if guide := w.options.Guide; guide != nil {
		w.panels[panel.GuideName], w.plan.GuideHeight = guide, guide.Height
	}
}

// chosen returns the entities that the panels show or follow.
func (w *workspace) chosen() []ecs.Entity {
	all := []ecs.Entity{w.inspector.Selected(), w.inspector.Opened(), w.world.Lens.Following()}
	return slices.DeleteFunc(all, func(e ecs.Entity) bool { return e == 0 })
}

// followReload brings the panels up to date with the sim's new code and its ids. If the
// selection is lost, it returns a sentence that says so.
func (w *workspace) followReload(counterparts map[ecs.Entity]ecs.Entity) (news string) {
	sim := w.session.Run().Sim
	*w.source, w.world.Controls = panel.Source{Files: sim.Files}, sim.Controls
	if counterparts == nil {
		return ""
	}
	if selected := w.inspector.Selected(); selected != 0 && counterparts[selected] == 0 {
		news = " The selected entity was not found."
	}
	w.inspector.Follow(counterparts)
	w.world.Lens.Follow(counterparts[w.world.Lens.Following()])
	return news
}

// view returns what the panels may look at. The session must be idle.
func (w *workspace) view() *panel.View {
	v := &panel.View{
		View: w.session.View(), Theme: w.theme, Keys: w.options.Keys, Untimed: w.options.Untimed,
		Selected: w.inspector.Selected(), Lit: w.plan.Focus == panel.SystemsName,
	}
	v.System = w.systems.Picked(v)
	return v
}

// act passes an action to the panel that it belongs to. An action without a scope is the guide's.
func (w *workspace) act(action string) panel.Request {
	scope, _, scoped := strings.Cut(action, ".")
	name := panel.Name(scope)
	switch {
	case !scoped:
		name = panel.GuideName
	case scope == "list":
		name = w.plan.Focus
	case slices.Contains(w.shown(), name):
		w.focus(name)
	}
	if p, ok := w.panels[name]; ok {
		return p.Act(action, w.view())
	}
	return panel.Request{}
}

// shown returns the panels that want a place, in the order of Tab.
func (w *workspace) shown() []panel.Name {
	names := slices.Clone(corePanels)
	if guide := w.options.Guide; guide != nil {
		names = append(slices.Clone(guide.Panels()), panel.GuideName)
	}
	if len(w.session.Status().Plotted) > 0 && !slices.Contains(names, panel.PlotsName) {
		names = append(names, panel.PlotsName)
	}
	if w.plan.Drawer != "" && !slices.Contains(names, w.plan.Drawer) {
		names = append(names, w.plan.Drawer)
	}
	return names
}

// placeAt returns the place of the panel at a cell, or the zero Place.
func (w *workspace) placeAt(at image.Point) layout.Place {
	for _, place := range slices.Backward(w.places) {
		if at.In(place.Area) {
			return place
		}
	}
	return layout.Place{}
}

// placeOf returns where the latest picture has a panel.
func (w *workspace) placeOf(name panel.Name) (layout.Place, bool) {
	if i := slices.IndexFunc(w.places, func(place layout.Place) bool { return place.Name == name }); i >= 0 {
		return w.places[i], true
	}
	return layout.Place{}, false
}

// wantCode says whether the editor needs a place. Code that is only shown gives way to a drawer.
func (w *workspace) wantCode(isEditing, isShown bool) {
	w.plan.Editing, w.plan.HasCode = isEditing, isEditing || isShown && w.plan.Drawer == "" && !w.plan.Maximised
}

func (w *workspace) focus(name panel.Name) {
	if w.plan.Focus == panel.WorldName && name != panel.WorldName && w.session.Status().Playing {
		w.session.ReleaseKeys()
	}
	w.plan.Focus = name
	w.plan.Inspecting = name == panel.InspectorName || name != panel.SystemsName && w.inspector.Selected() != 0
}

func (w *workspace) cycleFocus(by int) {
	names := w.shown()
	at := max(0, slices.Index(names, w.plan.Focus))
	w.focus(names[(at+by+len(names))%len(names)])
}

func (w *workspace) keepFocusShown() {
	if names := w.shown(); !slices.Contains(names, w.plan.Focus) {
		w.plan.Focus, w.plan.Maximised = names[0], false
	}
}

// reveal opens a path in the Inspector. The zero path ends the selection.
func (w *workspace) reveal(path inspect.Path) {
	w.inspector.Reveal(path)
	w.plan.Inspecting = path.Entity != 0 || w.plan.Focus == panel.InspectorName
}

// revealAtStart leaves a fresh Inspector as it is for the zero path.
func (w *workspace) revealAtStart(path inspect.Path) {
	if path.Entity != 0 || path.Name != "" {
		w.reveal(path)
	}
}

// showCode opens Source at a line of a system's code, or of what it called.
func (w *workspace) showCode(code panel.Code) {
	w.systems.Pick(code.System)
	w.source.Show(code.Source)
	w.openDrawer(panel.SourceName)
}

// showCause opens Events at the entry that spawned an entity, once the position is there.
func (w *workspace) showCause(e ecs.Entity) {
	w.events.FindSpawn(e)
	if !slices.Contains(w.shown(), panel.EventsName) {
		w.openDrawer(panel.EventsName)
	}
	w.focus(panel.EventsName)
}

func (w *workspace) toggleDrawer(name panel.Name) {
	if w.plan.Drawer == name {
		name = ""
	}
	w.openDrawer(name)
}

func (w *workspace) openDrawer(name panel.Name) {
	w.plan.Drawer = name
	w.plan.Maximised = w.plan.Maximised && w.plan.Focus == name
}

// back takes one step towards the screen as it opened, and reports false if it is there already.
func (w *workspace) back() bool {
	switch {
	case w.plan.Maximised:
		w.plan.Maximised = false
	case w.plan.Drawer != "":
		w.plan.Drawer = ""
	case w.plan.Focus == panel.InspectorName && w.inspector.Leave():
	case w.plan.Focus == panel.EventsName && w.events.Leave():
	case w.plan.Focus != w.shown()[0]:
		w.focus(w.shown()[0])
	case w.inspector.Selected() != 0:
		w.reveal(inspect.Path{})
	default:
		return false
	}
	return true
}

// draw fills the screen with the panels, which lie within body.
func (w *workspace) draw(screen canvas.Canvas, body image.Rectangle) {
	if w.picture.Bounds() != screen.Bounds() {
		w.picture = canvas.New(screen.Size())
	}
	if w.session.Idle() {
		w.redraw(body)
	} else if w.plan.Editing {
		w.arrange(body) // The editor does not wait for the job.
	}
	screen.Copy(w.picture)
}

// followLine opens Source whenever the position has come to another line, unless the user is looking at the tables or the memory.
func (w *workspace) followLine() {
	point := w.session.Status().Point
	if point.Line != nil && point.Line != w.line {
		w.systems.Pick(point.System)
		if !slices.Contains([]panel.Name{panel.TablesName, panel.MemoryName, panel.SourceName}, w.plan.Drawer) {
			w.openDrawer(panel.SourceName)
		}
	}
	w.line = point.Line
}

func (w *workspace) redraw(body image.Rectangle) {
	w.followLine()
	w.keepFocusShown()
	w.wantCode(w.plan.Editing, w.plan.HasCode) // A line may have opened Source.
	v := w.view()
	w.firstProblem, w.plan.SystemsHeight = firstProblem(v.Problems), w.systems.Height(v)
	w.plan.Stepping, w.plan.Selecting = v.MidFrame, v.Selected != 0
	w.plan.InSystem, w.plan.SteadySteps = v.InSystem(), w.fixed.Steady(v)
	w.plan.AtLine = w.line != nil && w.plan.Drawer == panel.SourceName
	w.arrange(body)
	var wanted session.Wanted
	for _, place := range w.places {
		if p, ok := w.panels[place.Name]; ok {
			p.Draw(sub(w.picture, place.Area), v, place.Name == w.plan.Focus && !w.plan.Editing)
		}
		switch place.Name {
		case panel.InspectorName:
			wanted.Writers = w.inspector.Visible()
		case panel.PlotsName:
			wanted.PlotFrames = w.plots.Frames
		}
	}
	w.session.Drawn(wanted)
}

func (w *workspace) arrange(body image.Rectangle) {
	if guide := w.options.Guide; guide != nil {
		guide.SetCode(w.plan.HasCode, w.plan.Editing)
	}
	w.plan.Panels, w.world.Lens.IsStrip = w.shown(), w.plan.HasCode
	w.places, w.world.Lens.Lent = layout.Arrange(body, w.plan), layout.LentToConsole(body, w.plan)
}

func firstProblem(problems []history.Problem) (first trace.Diagnosis) {
	for _, problem := range problems {
		if next := problem.Diagnosis(); next.Source.File != "" && (first.Text == "" || next.IsError && !first.IsError) {
			first = next
		}
	}
	return first
}
