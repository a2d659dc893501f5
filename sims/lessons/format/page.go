package format

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// Panels lists the names that a page can ask for.
var Panels = []string{"world", "systems", "fixed", "events", "inspector", "tables", "memory", "stages"}

const (
	maxPanels  = 3
	maxAnswers = 9 // one for each digit
)

// A pageParser holds a page while its items come in.
type pageParser struct {
	Page
	// answer and goal are what a why:, or a when: or for:, would belong to.
	answer *Answer
	goal   *Goal
}

func parsePage(title item, body []item, previous Page) (Page, *userfile.Mistake) {
	if title.Value == "" {
		return Page{}, mistake(title.Line, "this page has no heading. Write one after the #")
	}
	if wrong := checkFields(body, []string{"panels", "error-of", "script", "dt", "select", "then"}); wrong != nil {
		return Page{}, wrong
	}
	p := pageParser{Page: Page{Line: title.Line, Heading: title.Value, Panels: previous.Panels, Setup: previous.Setup}}
	p.dropReplacedSetup(body)
	for _, i := range body {
		if wrong := p.take(i); wrong != nil {
			return Page{}, wrong
		}
	}
	p.Fresh = p.Fresh || len(p.Answers)+len(p.Goals) > 0
	return p.Page, p.checkComplete()
}

// dropReplacedSetup forgets what the page does not take over from the one before.
func (p *pageParser) dropReplacedSetup(body []item) {
	for _, i := range body {
		switch i.name {
		case "script":
			p.Setup, p.Fresh = Setup{}, true
		case "start":
			p.Setup.Lines, p.Fresh = nil, true
		case "dt":
			p.Setup.Durations, p.Fresh = nil, true
		}
	}
}

func (p *pageParser) take(i item) *userfile.Mistake {
	switch i.name {
	case paragraph, listing:
		p.Text = append(p.Text, i.text())
	case "panels":
		var wrong *userfile.Mistake
		p.Panels, wrong = parsePanels(i)
		return wrong
	case "source":
		p.Sources = append(p.Sources, i.list()...)
	case "error-of":
		p.ErrorOf = i.words()
	case "script":
		p.Setup.Script = i.words()
	case "dt":
		return p.takeDurations(i)
	case "start":
		return p.takeStart(i.words())
	case "select":
		p.Setup.Select = i.words()
	case "right", "wrong":
		p.Answers = append(p.Answers, Answer{Text: prose(i.Field), Right: i.name == "right"})
		p.answer = &p.Answers[len(p.Answers)-1]
	case "why":
		if p.answer == nil {
			return mistake(i.Line, "why: explains an answer, once. Put it below a right: or a wrong:")
		}
		p.answer.Why, p.answer = prose(i.Field), nil
	case "goal":
		p.Goals = append(p.Goals, Goal{Text: prose(i.Field)})
		p.goal = &p.Goals[len(p.Goals)-1]
	case "trap":
		p.Traps = append(p.Traps, Goal{Text: prose(i.Field)})
		p.goal = &p.Traps[len(p.Traps)-1]
	case "when", "for":
		return p.takeCondition(i)
	case "hint":
		p.Hints = append(p.Hints, prose(i.Field))
	case "then":
		p.Then = prose(i.Field)
	default:
		return mistake(i.Line, "%s: belongs above the first page. Move it there", i.name)
	}
	return nil
}

func parsePanels(i item) (panels []string, wrong *userfile.Mistake) {
	for _, part := range i.list() {
		// The panel's title is as good as its name.
		name := strings.TrimSuffix(strings.ToLower(part.Value), " steps")
		if first, _, more := strings.Cut(name, " "); more && slices.Contains(Panels, first) {
			return nil, mistake(i.Line, "there is no panel %q. Put a comma between two panels", part.Value)
		}
		if !slices.Contains(Panels, name) {
			return nil, mistake(i.Line, "there is no panel %q.%s", part.Value, english.Suggest(name, Panels))
		}
		if !slices.Contains(panels, name) {
			panels = append(panels, name)
		}
	}
	if len(panels) == 0 || len(panels) > maxPanels {
		return nil, mistake(i.Line, "a page shows 1 to %d panels, such as: panels: world, systems", maxPanels)
	}
	return panels, nil
}

// startCommands are the console's commands that set a run up. Lessons are handed
// around, so those that write files are not among them.
var startCommands = []string{
	"goto", "step", "back", "set", "spawn", "insert", "remove", "despawn", "disable", "enable", "move",
	"max-fixed-steps", "break", "watch", "press", "release", "point", "send", "state", "relate", "unrelate", "trigger",
}

func (p *pageParser) takeStart(line Field) *userfile.Mistake {
	if command := strings.ToLower(strings.Fields(line.Value)[0]); !slices.Contains(startCommands, command) {
		return mistake(line.Line, "a page cannot start with %q. It can use: %s", command, strings.Join(startCommands, ", "))
	}
	p.Setup.Lines = append(p.Setup.Lines, line)
	return nil
}

func (p *pageParser) takeDurations(i item) *userfile.Mistake {
	for _, part := range i.list() {
		duration, err := time.ParseDuration(strings.ToLower(strings.Join(strings.Fields(part.Value), "")))
		if err != nil || duration <= 0 {
			return mistake(i.Line, "%q is not how long a frame can be. Write it as in: dt: 50ms, 16.7ms", part.Value)
		}
		p.Setup.Durations = append(p.Setup.Durations, duration)
	}
	return nil
}

var frameCount = regexp.MustCompile(`(?i)^([1-9]\d{0,4})\s*frames?$`)

func (p *pageParser) takeCondition(i item) *userfile.Mistake {
	if p.goal == nil {
		return mistake(i.Line, "%s: is part of a goal. Put it below a goal: or a trap:", i.name)
	}
	if i.name == "when" {
		p.goal.When = append(p.goal.When, i.words())
		return nil
	}
	count := frameCount.FindStringSubmatch(i.words().Value)
	if count == nil {
		return mistake(i.Line, "%q is not a number of frames from 1 to 99999. Write it as in: for: 30 frames", i.Value)
	}
	p.goal.Frames, _ = strconv.Atoi(count[1])
	return nil
}

// checkComplete finds what is missing from a page, or does not go together.
func (p *pageParser) checkComplete() *userfile.Mistake {
	for _, answer := range p.Answers {
		if answer.Why == nil {
			return mistake(answer.Text[0].Line, "this answer is not explained. Add a why: below it")
		}
	}
	for _, goal := range slices.Concat(p.Goals, p.Traps) {
		if goal.When == nil {
			return mistake(goal.Text[0].Line, "nothing says when this is true. Add a when: below it")
		}
	}
	hasQuestion, hasGoals := len(p.Answers) > 0, len(p.Goals) > 0
	switch {
	case len(p.Text) == 0:
		return mistake(p.Line, "this page says nothing. Write a sentence below its heading")
	case hasQuestion && hasGoals:
		return mistake(p.Goals[0].Text[0].Line, "a page has answers or goals, not both. Begin a new page for this goal")
	case hasQuestion && !slices.ContainsFunc(p.Answers, func(a Answer) bool { return a.Right }):
		return mistake(p.Answers[0].Text[0].Line, "none of these answers is right. Change one wrong: to right:")
	case len(p.Answers) > maxAnswers:
		return mistake(p.Answers[maxAnswers].Text[0].Line, "a page can have at most %d answers", maxAnswers)
	case !hasGoals && (p.Traps != nil || p.Then != nil):
		return mistake(p.Line, "this page has a trap: or a then: but no goal. Add a goal:")
	}
	return nil
}
