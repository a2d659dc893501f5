package expression

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/expr-lang/expr/file"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// An Error says what is wrong with an expression, and where.
type Error struct {
	// From and To count runes.
	From, To int
	Text     string
	// Absent is set if the expression makes sense, but this world lacks what it asks for.
	Absent bool
	// Unclaimed is a bare name that is not close to any in the world. So it may be no mistake, but an entity that comes later.
	Unclaimed string
	// unknown is set if a name is at fault.
	unknown *inspect.UnknownNameError
}

func (e *Error) Error() string { return e.Text }

func (e *Error) Unwrap() error {
	if e.unknown == nil {
		return nil
	}
	return e.unknown
}

// IsAbsent reports whether err only says that a value is not there.
func IsAbsent(err error) bool {
	wrong, ok := errors.AsType[*Error](err)
	return ok && wrong.Absent
}

// NotAlive returns the error for an id that no entity has at the position.
func NotAlive(e ecs.Entity) *inspect.UnknownNameError {
	return inspect.NewUnknownNameError("entity", e.String(), fmt.Sprintf("entity %s is not alive here. `story %s` tells what became of it", e, e))
}

func unknownName(kind, name, format string, args ...any) *Error {
	text := fmt.Sprintf(format, args...)
	return &Error{Text: text, unknown: inspect.NewUnknownNameError(kind, name, text)}
}

// absentIf sets Absent, and returns the error.
func (e *Error) absentIf(absent bool) *Error {
	e.Absent = absent
	return e
}

func wrongAt(at file.Location, text string) *Error {
	return &Error{From: at.From, To: at.To, Text: text}
}

// wrong returns an error about the whole expression.
func (e *Expression) wrong(text string) *Error { return &Error{To: len(e.source), Text: text} }

// plainWords replaces the terms of Go and of expr in expr's messages.
var plainWords = strings.NewReplacer(
	`token Operator("=")`, `"=". Compare with "=="`,
	"token EOF", "end of the line",
	"literal not terminated", "this text needs a closing quote",
	"float64", "number",
	"map[string]interface {}", "object",
	"[]interface {}", "list",
	"interface {}", "value",
	"<nil>", "null",
	"type int)", "type number)",
	"memory budget exceeded", errTooLarge.Error(),
)

var (
	token      = regexp.MustCompile(`token \w+\((".*")\)`)
	conversion = regexp.MustCompile(`^interface conversion: value is (\w+), not (\w+)$`)
	argument   = regexp.MustCompile(`^cannot use (\w+) as argument \(type (\w+)\)`)
	reflection = regexp.MustCompile(`^(reflect|runtime error|interface conversion)\b.*`)
)

// located turns any error of an evaluation into an *Error.
func (e *Expression) located(err error) error {
	if ours, ok := errors.AsType[*Error](err); ok {
		return ours
	}
	theirs, ok := errors.AsType[*file.Error](err)
	if !ok {
		return e.wrong(err.Error())
	}
	text := token.ReplaceAllString(plainWords.Replace(theirs.Message), "$1")
	for _, mismatch := range []*regexp.Regexp{conversion, argument} {
		if types := mismatch.FindStringSubmatch(text); types != nil {
			text = fmt.Sprintf("this needs %s, not %s", typeName(types[2]), typeName(types[1]))
		}
	}
	wrong := wrongAt(theirs.Location, reflection.ReplaceAllString(text, "this cannot be done with values of these kinds"))
	wrong.unknown, _ = errors.AsType[*inspect.UnknownNameError](err)
	return wrong
}

// typeName names a type as a Value's kind does.
func typeName(name string) string {
	kinds := map[string]value.Kind{
		"string": value.Text, "number": value.Number, "int": value.Number, "bool": value.Bool, "list": value.List, "object": value.Object,
	}
	return kinds[name].String()
}
