import {
  addSystemToSchedule, defineComponent, defineEvent, defineResource, defineSystem, defineTag, Schedule,
  Added, Changed, Commands, EventReader, EventWriter, GetWorld, Mut, Query, Removed, Res, ResMut,
  Input, Time, Transform,
} from 'esengine'

const Pos = defineComponent('Pos', { x: 0, y: 0 })
const Vel = defineComponent('Vel', { x: 0, y: 0 })
const Link = defineComponent('Link', { to: 0 })

const into = (schedule) => (name, params, body, options = {}) =>
  addSystemToSchedule(schedule, defineSystem(params, body, { name, ...options }))
const startup = into(Schedule.Startup), fixed = into(Schedule.FixedUpdate)
const system = into(Schedule.Update), late = into(Schedule.PostUpdate), last = into(Schedule.Last)
const start = (body) => startup('setup', [Commands()], body)
// each adds a system that visits every entity with a Pos and a Vel.
const each = (name, body, add = system) => add(name, [Query(Mut(Pos), Mut(Vel)), Res(Time), Res(Input)], (q, time, input) => {
  for (const [, pos, vel] of q) body(pos, vel, time, input)
})
const body = (pos = {}, vel = {}) => start((c) => c.spawn('Body').insert(Pos, pos).insert(Vel, vel))
