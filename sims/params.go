package sims

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// A Param is a number that shapes a sim.
type Param struct {
	Name, Description string
	Default           float64
	// Min and Max bound it, unless both are zero.
	Min, Max float64
	// Whole is set if it counts something.
	Whole bool
}

// Params holds the value of each [Param] by its name.
type Params map[string]float64

// Int returns a whole parameter.
func (p Params) Int(name string) int { return int(p[name]) }

// ParseParams reads settings such as "count=5000", and checks them.
func (s Sim) ParseParams(settings ...string) (Params, error) {
	params := Params{}
	for _, setting := range settings {
		name, text, _ := strings.Cut(setting, "=")
		param, err := s.param(name)
		if err != nil {
			return nil, err
		}
		number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err != nil {
			return nil, fmt.Errorf("%s needs a number, not %q. Try %[1]s=%[3]s", param.Name, text, plain(param.Default))
		}
		params[param.Name] = number
	}
	return s.complete(params)
}

func (s Sim) param(name string) (Param, error) {
	names := english.Words(s.Params, func(p Param) string { return p.Name })
	if i := english.Index(names, name); i >= 0 {
		return s.Params[i], nil
	}
	return Param{}, fmt.Errorf("%s has no parameter %q.%s", s.Name, name, english.Suggest(name, names))
}

// complete checks the given parameters and adds the defaults of the others.
func (s Sim) complete(given Params) (Params, error) {
	params := Params{}
	for _, param := range s.Params {
		params[param.Name] = param.Default
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		param, err := s.param(name)
		if err == nil {
			err = param.check(given[name])
		}
		if err != nil {
			return nil, err
		}
		params[param.Name] = given[name]
	}
	return params, nil
}

func (p Param) check(number float64) error {
	switch bounded := p.Min != 0 || p.Max != 0; {
	case math.IsNaN(number) || math.IsInf(number, 0):
		return fmt.Errorf("%s needs a finite number, not %v", p.Name, number)
	case bounded && (number < p.Min || number > p.Max):
		return fmt.Errorf("%s must be from %s to %s, not %s", p.Name, plain(p.Min), plain(p.Max), plain(number))
	case p.Whole && number != math.Trunc(number):
		return fmt.Errorf("%s must be a whole number, not %s", p.Name, plain(number))
	}
	return nil
}

func plain(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }
