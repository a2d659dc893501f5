package host

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// relations is defineRelation and the parameter Relations.
type relations struct{ *common }

func (rs *relations) export(m *module) {
	m.addFunctions(methods{"defineRelation(name, options)": rs.define})
	m.addParameter("Relations", aRelation, rs.bind)
}

func (rs *relations) define(call goja.FunctionCall) goja.Value {
	name, options := rs.js.name(call.Argument(0), "defineRelation"), call.Argument(1)
	rs.warnings.unknownOptions("defineRelation", options, "exclusive", "acyclic", "onTargetDespawn")
	relation := inspect.Relation{Name: name, Relation: ecs.Relation{Exclusive: rs.js.flag(options, "exclusive"), Acyclic: rs.js.flag(options, "acyclic")}}
	if rule := rs.js.option(options, "onTargetDespawn"); rule != nil {
		if rule.String() != "unlink" && rule.String() != "despawn" {
			throw("onTargetDespawn must be 'unlink' or 'despawn', not %s", rs.js.show(rule))
		}
		relation.DespawnWithTarget = rule.String() == "despawn"
	}
	return rs.js.publish(&definition{kind: aRelation, name: name, typ: must(rs.engine.DefineRelation(relation))}).handle
}

// bind takes any value for an entity, since a search may have given null.
func (rs *relations) bind(s *system, d *definition) argument {
	s.guest.Relations(d.typ)
	targets := func(call goja.FunctionCall) []ecs.Entity { return rs.engine.Targets(d.typ, entityOf(call.Argument(0))) }
	return constant(rs.js.named("Relations("+d.name+")", rs.js.object(methods{
		"targets(source)": func(call goja.FunctionCall) goja.Value { return rs.js.ids(targets(call)) },
		"sources(target)": func(call goja.FunctionCall) goja.Value {
			return rs.js.ids(rs.engine.Sources(d.typ, entityOf(call.Argument(0))))
		},
		"target(source)": func(call goja.FunctionCall) goja.Value {
			if all := targets(call); len(all) > 0 {
				return rs.js.id(all[0])
			}
			return goja.Null()
		},
		"has(source, target)": func(call goja.FunctionCall) goja.Value {
			return rs.js.vm.ToValue(slices.Contains(targets(call), entityOf(call.Argument(1))))
		},
	})))
}
