package expression

import (
	"regexp"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// An Expectation is a condition that a person would say as "Subject should be Relation Wanted".
type Expectation struct {
	// Subject is the expression that gives Actual.
	Subject string
	// Relation is words such as "at least", and is empty for equality.
	Relation       string
	Wanted, Actual value.Value
}

var relations = map[string]string{"==": "", "!=": "other than", "<": "less than", "<=": "at most", ">": "more than", ">=": "at least"}

var absoluteValue = regexp.MustCompile(`^abs\((.*)\)$`)

// Expectation reads a comparison such as `Ship.Hull.hits <= 3`, or `abs(Ship.Transform.position.x - 75) < 0.01`.
func (e *Expression) Expectation(w *inspect.World) (Expectation, bool) {
	subject, operator, wanted := e.halves()
	if operator == "" {
		return e.expectationOfTruth(w)
	}
	relation, isComparison := relations[operator]
	if !isComparison || !subject.readsWorld {
		return Expectation{}, false
	}
	isNegated := false
	if inner := absoluteValue.FindStringSubmatch(subject.String()); inner != nil && operator[0] == '<' {
		if left, sign, right := e.part(inner[1]).halves(); (sign == "-" || sign == "+") && left.readsWorld {
			subject, wanted, relation, isNegated = left, right, "about", sign == "+"
		}
	}
	actual, err := subject.Eval(w)
	if err != nil {
		return Expectation{}, false
	}
	target, err := wanted.Eval(w)
	if isNegated {
		target = value.OfNumber(0 - target.Number()) // A plain minus would turn 0 into -0.
	}
	return Expectation{subject.String(), relation, target, actual}, err == nil
}

// expectationOfTruth reads a condition that is one value, such as `Bus.Car.stopped` or `!Bus.Car.stopped`.
func (e *Expression) expectationOfTruth(w *inspect.World) (Expectation, bool) {
	source, isNegated := strings.CutPrefix(strings.TrimSpace(e.String()), "!")
	subject := e.part(source)
	if subject == nil || subject.outermost == nil {
		return Expectation{}, false
	}
	actual, err := subject.Eval(w)
	return Expectation{Subject: subject.String(), Wanted: value.OfBool(!isNegated), Actual: actual}, err == nil
}
