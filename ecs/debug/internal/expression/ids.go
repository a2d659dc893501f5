package expression

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
)

// textOrID matches text in quotes, or an id such as 9v1 outside them.
var textOrID = regexp.MustCompile(`"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|` + "`[^`]*`" + `|\b\d+v\d+\b`)

// disguiseIDs turns each id such as 9v1 into a name of the same length, which expr can read.
func disguiseIDs(source string) string {
	return textOrID.ReplaceAllStringFunc(source, func(match string) string {
		if match[0] < '0' || match[0] > '9' {
			return match
		}
		return "$" + match[1:]
	})
}

// idIn returns the id that a match of textOrID is or ends in, such as 9v1 or "Enemy 9v1", or zero.
func idIn(match string) ecs.Entity {
	text := strings.Trim(match, "\"'`")
	return parseID(text[strings.LastIndexByte(text, ' ')+1:])
}

// IDs returns the entities that an expression names by their ids.
func IDs(source string) (ids []ecs.Entity) {
	for _, match := range textOrID.FindAllString(source, -1) {
		if e := idIn(match); e != 0 {
			ids = append(ids, e)
		}
	}
	return ids
}

// ReplaceIDs returns an expression with other ids in the place of some.
func ReplaceIDs(source string, others map[ecs.Entity]ecs.Entity) string {
	return textOrID.ReplaceAllStringFunc(source, func(match string) string {
		if other, replaced := others[idIn(match)]; replaced {
			return strings.Replace(match, idIn(match).String(), other.String(), 1)
		}
		return match
	})
}

// parseID returns zero for what is no id.
func parseID(text string) ecs.Entity {
	indexText, generationText, found := strings.Cut(text, "v")
	if !found {
		return 0
	}
	index, badIndex := strconv.ParseUint(indexText, 10, 24)
	generation, badGeneration := strconv.ParseUint(generationText, 10, 29)
	if badIndex != nil || badGeneration != nil || index == 0 || generation == 0 {
		return 0
	}
	return entity.New(uint32(index), uint32(generation))
}
