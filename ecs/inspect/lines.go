package inspect

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// This file finds the lines of a script by the names that a user has for them.

// SetStoppables sets what lists the script's statements. Any goroutine may call list.
func (h *Host) SetStoppables(list func() []trace.Stoppable) {
	h.core().World().GuestFacts().Stoppables = list
}

// SetQuoter sets what gives warnings and errors their [trace.Note.Quote].
func (h *Host) SetQuoter(quote func(trace.Source) string) {
	h.core().World().GuestFacts().Quote = quote
}

// LetAct makes a statement responsible for the changes that follow, and returns the one that was before.
func (h *Host) LetAct(next trace.Statement) trace.Statement { return h.core().Commands().LetAct(next) }

// HasLines reports whether the sim is a script, which a debugger can follow line by line.
func (w *World) HasLines() bool { return w.core().GuestFacts().Stoppables != nil }

// Stoppables lists the statements in a script's functions, by file and in the order of the source. Do not change them.
func (w *World) Stoppables() []trace.Stoppable {
	if !w.HasLines() {
		return nil
	}
	return w.core().GuestFacts().Stoppables()
}

// Line returns nil unless the debugger stands before a statement.
func (w *World) Line() *trace.Line {
	point, _ := w.Point()
	return point.Line
}

// ScriptFiles returns the paths of the files that have statements to stop before.
func (w *World) ScriptFiles() []string {
	return slices.Compact(english.Words(w.Stoppables(), func(s trace.Stoppable) string { return s.Source.File }))
}

// SpellFile returns a script's file without its folders, unless another file has the same name.
func (w *World) SpellFile(file string) string {
	if found, err := w.ScriptFile(path.Base(file)); err == nil && found == file {
		return path.Base(file)
	}
	return file
}

// SpellLine writes a place as `break line` takes it: "walk.ts:8".
func (w *World) SpellLine(at trace.Source) string {
	return fmt.Sprintf("%s:%d", w.SpellFile(at.File), at.Line)
}

// ScriptFile finds one of ScriptFiles by its path, or by the end of that. It tries the exact letter case first.
func (w *World) ScriptFile(name string) (string, error) {
	files, wanted := w.ScriptFiles(), path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if slices.Contains(files, wanted) {
		return wanted, nil
	}
	for _, fold := range []func(string) string{strings.Clone, strings.ToLower} {
		matches := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !strings.HasSuffix(fold("/"+file), fold("/"+wanted)) })
		if len(matches) == 1 {
			return matches[0], nil
		} else if len(matches) > 1 {
			return "", fmt.Errorf("several files end in %s. Write %s", name, strings.Join(matches, " or "))
		}
	}
	hint := english.SuggestNear(wanted, slices.Concat(english.Words(files, path.Base), files))
	if hint == "" && len(files) > 0 {
		hint = " These files have functions: " + english.Shorten(english.List(files), 300)
	}
	return "", NewUnknownNameError("file", name, fmt.Sprintf("the script has no file %q with a function in it.%s", name, hint))
}

// StoppableAt returns the first statement that begins on a line. The error names the nearest lines that have one.
func (w *World) StoppableAt(file string, line int) (trace.Stoppable, error) {
	var nearest []string
	for _, s := range w.Stoppables() {
		switch at := s.Source; {
		case at.File != file:
		case at.Line == line:
			return s, nil
		case at.Line < line:
			nearest = []string{w.SpellLine(at)}
		default:
			return trace.Stoppable{}, w.noStatement(file, line, append(nearest, w.SpellLine(at)))
		}
	}
	return trace.Stoppable{}, w.noStatement(file, line, nearest)
}

func (w *World) noStatement(file string, line int, nearest []string) error {
	text := fmt.Sprintf("no statement of a function begins at %s", w.SpellLine(trace.Source{File: file, Line: line}))
	if len(nearest) > 0 {
		text += ". Try " + strings.Join(nearest, " or ")
	}
	return errors.New(text)
}
