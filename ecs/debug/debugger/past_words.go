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
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// This file words the answers about how the world came to be as it is.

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

func (t *Timeline) describeWrite(write search.Write, path string) string {
	return fmt.Sprintf("frame %d, %s%s", write.At.Frame, t.describeChange(write, path), prefixed(", at ", t.atLine(write)))
}

func (t *Timeline) describeChange(write search.Write, path string) string {
	author := write.Titled(t.World())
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
	return fmt.Sprintf("%s: %s%s %s%s", author, path, inspect.SpellFields(fields), outcome(write.Kind, before, after), search.AndMore(more))
}

func (t *Timeline) printStory(story search.Story) Reply {
	var rows table
	const half = syntax.MaxRows / 2
	for i, chapter := range story.Chapters {
		// Of a very long story, the beginning and the end are kept.
		switch left := len(story.Chapters) - i; {
		case i < half || left < half:
			rows.add(framesOf(chapter), cmp.Or(chapter.Author.Titled(t.World()).String(), "the sim's set-up"), describeChapter(chapter))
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
	change := strings.TrimSpace(inspect.SpellFields(fields)+" "+outcome(inspect.ValueChanged, before, after)) + search.AndMore(more)
	switch {
	case fold.Count == 1:
		return fmt.Sprintf("changed %s: %s", fold.Field, change)
	case fold.Unbroken:
		return fmt.Sprintf("changed %s %d times, in all %s", fold.Field, fold.Count, change)
	}
	return fmt.Sprintf("changed %s %d times, last %s", fold.Field, fold.Count, change)
}
