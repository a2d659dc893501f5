package syntax

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
)

// Each function here reads what follows a command's name. Parse sees to it that nothing is left.

// always is the parser of a command without arguments.
func always(parsed command.Command) parser { return func(*line) command.Command { return parsed } }

var unitNames = []string{"frame", "fixed", "system", "row", "line", "over", "out"}

func parseStep(in *line) command.Command { return in.step() }

func parseBack(in *line) command.Command {
	step := in.step()
	step.Back = true
	return step
}

func (l *line) step() (step command.Step) {
	if !l.ended() && unicode.IsLetter(rune(l.text[l.at])) {
		unit := strings.TrimSuffix(l.accept("frames", "systems", "rows", "lines"), "s")
		if unit == "" {
			unit = l.expect(unitNames...)
		}
		if unit != "frame" {
			step.Unit = unit
		}
	}
	step.Count = l.optionalNumber("the number of steps", 0, 1)
	return step
}

func parseGoto(in *line) command.Command {
	in.accept("frame")
	move := command.Goto{Frame: in.number("the frame", 0)}
	if in.ended() {
		return move
	}
	move.Before = in.expect("before", "after") == "before"
	move.System = in.name(in.upTo("step"), "a system")
	if in.accept("step") != "" {
		move.Step = in.number("the fixed step", 1)
	}
	return move
}

func parseContinue(in *line) command.Command {
	return in.limitedRun(func(frames int) command.Command { return command.Continue{Frames: frames} })
}

func parseReverse(in *line) command.Command {
	return in.limitedRun(func(frames int) command.Command { return command.Reverse{Frames: frames} })
}

// limitedRun reads a run's limit. In the command, zero stands for a limit that is left out, so a written 0 becomes `step 0`.
func (l *line) limitedRun(run func(frames int) command.Command) command.Command {
	if l.ended() {
		return run(0)
	}
	if frames := l.number("the number of frames", 0); frames > 0 {
		return run(frames)
	}
	return command.Step{}
}

var breakKinds = []string{"event", "error", "when"}

func parseBreak(in *line) command.Command {
	// A system may be called line.
	before := in.at
	if in.accept("line") != "" && !in.ended() && in.accept("when") == "" {
		return in.breakAtLine()
	}
	in.at = before
	switch in.accept(breakKinds...) {
	case "error":
		return command.Break{Error: true}
	case "when":
		return command.Break{Condition: in.expression(in.rest(), "the condition")}
	case "event":
		return command.Break{Event: in.name(in.upTo("where", "when"), "the event"), Condition: in.condition("where", "when")}
	}
	return command.Break{System: in.name(in.upTo("when"), "a system"), Condition: in.condition("when")}
}

var fileAndLine = regexp.MustCompile(`^"?(.*?[^" ])"? *: *(\d{1,9})(:\d+)?"?$`)

// breakAtLine also takes the column that an error's place has, and passes over it.
func (l *line) breakAtLine() command.Break {
	place := l.upTo("when")
	match := fileAndLine.FindStringSubmatch(place.text)
	if match == nil {
		l.fail(place, "write the file and the line, as in `break line main.ts:12`")
		return command.Break{}
	}
	number, _ := strconv.Atoi(match[2])
	return command.Break{File: match[1], Line: number, Condition: l.condition("when")}
}

// condition reads the rest of the line, if one of the keywords comes next.
func (l *line) condition(keywords ...string) string {
	if l.accept(keywords...) == "" {
		return ""
	}
	return l.expression(l.rest(), "the condition")
}

func parseWatch(in *line) command.Command {
	return command.Watch{Expression: in.expression(in.rest(), "the path")}
}

func parseDelete(in *line) command.Command {
	if in.accept("all") != "" {
		return command.DeleteStop{All: true}
	}
	return command.DeleteStop{ID: in.number("the stop's number", 1)}
}

func parsePrint(in *line) command.Command {
	return command.Print{Expression: in.expression(in.rest(), "the expression")}
}

func parseAssert(in *line) command.Command {
	return command.Assert{Condition: in.expression(in.rest(), "the condition")}
}

func parseQuery(in *line) command.Command {
	var query command.Query
	for first := true; first || !in.ended(); first = false {
		query.Condition = in.condition("where")
		switch {
		case query.Condition != "":
		case in.skip('!'):
			query.Without = append(query.Without, in.name(in.word(), "a component"))
		default:
			query.With = append(query.With, in.name(in.word(), "a component"))
		}
		in.skip(',')
	}
	return query
}

func parseVisit(in *line) command.Command {
	return command.Visit{Path: in.expression(in.rest(), "the path")}
}

func parseWhy(in *line) command.Command {
	return command.Why{Path: in.expression(in.rest(), "the path")}
}

// defaultWrites is how many changes `writes` lists unless told otherwise.
const defaultWrites = 10

func parseWrites(in *line) command.Command {
	path := in.until(func(left string) bool { return lastNumber.MatchString(left) })
	writes := command.Writes{Path: in.expression(path, "the path"), Count: defaultWrites}
	count := span{strings.TrimSpace(in.text[in.at:]), min(in.at+1, len(in.text))}
	if n, _ := strconv.Atoi(count.text); n > MaxRows {
		in.fail(count, "at most %d changes can be listed. Go back and ask again for earlier ones", MaxRows)
	}
	if !in.ended() {
		writes.Count = in.numberBetween("the number of changes", 1, MaxRows)
	}
	return writes
}

var lastNumber = regexp.MustCompile(`^ +-?\d+$`)

func parseStory(in *line) command.Command {
	return command.Story{Entity: in.entity(in.rest())}
}

// entity returns a part that must be an expression, unless it could be a name with spaces or signs in it.
func (l *line) entity(part span) string {
	if strings.HasPrefix(part.text, "entity(") {
		return l.expression(part, "an entity")
	}
	return l.required(part, "an entity")
}

func parseExplain(in *line) command.Command {
	return command.Explain{Entity: in.entity(in.word()), System: in.name(in.rest(), "a system")}
}

func parseMemory(in *line) command.Command {
	return command.Memory{System: in.name(in.rest(), "a system")}
}

var compareKinds = []string{"off", "swap", "30fps", "60fps", "120fps"}

func parseCompare(in *line) command.Command {
	if in.ended() {
		return command.Compare{}
	}
	switch kind := in.expect(compareKinds...); kind {
	case "off":
		return command.Compare{Off: true}
	case "swap":
		return command.Compare{System: in.name(in.word(), "a system"), Other: in.name(in.word(), "a system")}
	default:
		rate, _ := strconv.Atoi(strings.TrimSuffix(kind, "fps"))
		return command.Compare{Rate: rate}
	}
}

func parseCheck(in *line) command.Command {
	if in.accept("show") != "" {
		return command.ShowFinding{Number: in.number("the finding's number", 1)}
	}
	return command.Check{Frames: in.optionalNumber("the number of frames", 1, 0)}
}

func parseSave(in *line) command.Command { return command.Save{File: in.file(in.rest())} }

func parseRecord(in *line) command.Command { return command.Record{File: in.file(in.rest())} }

// parseShare takes the first quote after a space for the beginning of the note.
func parseShare(in *line) command.Command {
	path := in.until(func(left string) bool { return strings.HasPrefix(left, ` "`) || strings.HasPrefix(left, " '") })
	if bare := bareNote.FindStringSubmatch(path.text); bare != nil {
		note := bare[1]
		in.fail(span{note, path.from + len(path.text) - len(note)}, "the note must be one text in quotes")
	}
	share := command.Share{File: in.file(path)}
	if note := in.rest(); note.text != "" {
		var quoted bool
		share.Note, quoted = expression.Unquote(note.text)
		share.NoNote = share.Note == ""
		if !quoted {
			in.fail(note, "the note must be one text in quotes")
		}
	}
	return share
}

// bareNote finds words after a recording's name, which would otherwise become part of that name.
var bareNote = regexp.MustCompile(`(?i)^[^"'].*?\.esrec +(.+)$`)

// file returns a path. A backslash in it escapes nothing, because Windows paths are full of them.
func (l *line) file(part span) string {
	if _, quoted := expression.Unquote(part.text); quoted {
		part.text = part.text[1 : len(part.text)-1]
	}
	return l.required(part, "the file")
}

func parseHelp(in *line) command.Command {
	if in.ended() {
		return command.Help{}
	}
	return command.Help{Topic: in.commandName(in.rest()).name}
}
