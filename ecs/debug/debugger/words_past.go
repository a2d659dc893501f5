package debugger

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/syntax"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// This file words the answers about how the world came to be as it is.

func printTurnChanges(turn turnChanges) Reply {
	switch {
	case turn.System == "":
		return Reply{News: "no system has run yet"}
	case turn.Total == 0:
		return Reply{News: lines(turn.System + " changed nothing")}
	}
	observed := slices.ContainsFunc(turn.Rows, func(change namedChange) bool { return change.Observer != "" })
	return Reply{changeTable(turn.changeList), lines(turn.System + choose(observed, " and the observers that it set off", "") + " made " + english.Count(turn.Total, "change"))}
}

func changeTable(changes changeList) string {
	rows := table{omitted: changes.Total - len(changes.Rows)}
	for _, change := range changes.Rows {
		rows.add(change.Name, outcome(change.Kind, change.Old, change.New), strings.TrimSpace(prefixed("by ", change.Observer)+prefixed(" at ", oneOf(change.Lines))))
	}
	return rows.String()
}

// oneOf writes "walk.ts:4 or walk.ts:9".
func oneOf(sources []trace.Source) string {
	var places []string
	for _, source := range sources {
		places = append(places, source.WithoutColumn())
	}
	return strings.Join(slices.Compact(places), " or ")
}

func outcome(kind inspect.ChangeKind, before, after value.Value) string {
	was, is := before.Contrast(after)
	was, is = english.Shorten(was, maxCell/2-2), english.Shorten(is, maxCell/2-2)
	switch kind {
	case inspect.EntitySpawned:
		return "spawned"
	case inspect.EntityDespawned:
		return "despawned"
	case inspect.ComponentInserted:
		return "inserted as " + is
	case inspect.ComponentRemoved:
		return "removed, was " + was
	}
	return was + " → " + is
}

func printWrites(list writeList) Reply {
	if len(list.Writes) == 0 {
		return Reply{Answer: lines(fmt.Sprintf("%s has been %s since before Startup", list.Path, brief(list.Value)))}
	}
	var text []string
	for i, write := range list.Writes {
		text = append(text, fmt.Sprintf("frame %d, %s%s", write.At.Frame, describeWrite(write, list.Path), prefixed(", at ", oneOf(list.Lines[i]))))
	}
	if len(text) < list.Wanted {
		return Reply{lines(text...), english.Count(len(text), "change") + " in all"}
	}
	return Reply{Answer: lines(text...)}
}

func describeWrite(write search.Write, path string) string {
	author := search.AuthorOfWrite(write)
	switch write.Kind {
	case inspect.EntitySpawned:
		return fmt.Sprintf("%s spawned the entity: %s began as %s", author, path, brief(write.New))
	case inspect.EntityDespawned:
		return fmt.Sprintf("%s despawned the entity: %s was %s", author, path, brief(write.Old))
	case inspect.ComponentInserted:
		return fmt.Sprintf("%s inserted it: %s began as %s", author, path, brief(write.New))
	case inspect.ComponentRemoved:
		return fmt.Sprintf("%s removed it: %s was %s", author, path, brief(write.Old))
	}
	fields, before, after, more := search.Narrow(write.Old, write.New)
	return fmt.Sprintf("%s: %s%s %s%s", author, path, search.SpellFields(fields), outcome(write.Kind, before, after), search.AndMore(more))
}

func printStory(story search.Story) Reply {
	var rows table
	const half = syntax.MaxRows / 2
	for i, chapter := range story.Chapters {
		// Of a very long story, the beginning and the end are kept.
		switch left := len(story.Chapters) - i; {
		case i < half || left < half:
			rows.add(framesOf(chapter), cmp.Or(chapter.Author.String(), "the sim's set-up"), describeChapter(chapter))
		case i == half:
			rows.add("…", "", fmt.Sprint(left-half+1, " more"))
		}
	}
	return Reply{Answer: lines(story.Label) + "\n" + rows.String()}
}

func framesOf(chapter search.Chapter) string {
	if chapter.LastFrame > chapter.At.Frame {
		return fmt.Sprintf("frames %d-%d", chapter.At.Frame, chapter.LastFrame)
	}
	return fmt.Sprint("frame ", chapter.At.Frame)
}

func describeChapter(chapter search.Chapter) string {
	names := slices.Clone(chapter.Components)
	for i, name := range names {
		if requirer := chapter.RequiredBy[name]; requirer != "" {
			names[i] += " (required by " + requirer + ")"
		}
	}
	components := strings.Join(names, ", ")
	switch chapter.Kind {
	case inspect.ValueChanged:
		return describeFold(chapter.Fold)
	case inspect.ComponentInserted:
		return "inserted " + components
	case inspect.ComponentRemoved:
		return "removed " + components
	case inspect.EntityDespawned:
		return "despawned it"
	}
	return "spawned it" + prefixed(" with ", components)
}

func describeFold(fold search.Fold) string {
	fields, before, after, more := search.Narrow(fold.Old, fold.New)
	change := strings.TrimSpace(search.SpellFields(fields)+" "+outcome(inspect.ValueChanged, before, after)) + search.AndMore(more)
	switch {
	case fold.Count == 1:
		return fmt.Sprintf("changed %s: %s", fold.Field, change)
	case fold.Unbroken:
		return fmt.Sprintf("changed %s %d times, in all %s", fold.Field, fold.Count, change)
	}
	return fmt.Sprintf("changed %s %d times, last %s", fold.Field, fold.Count, change)
}
