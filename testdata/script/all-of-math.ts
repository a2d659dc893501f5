// Uses every function of Math, so that a recording of it shows any difference between two machines.
import { Res, ResMut, Time, addSystem, defineResource, defineSystem } from 'esengine';

const Results = defineResource({ values: [] as number[] });

addSystem(defineSystem([ResMut(Results), Res(Time)], (results, time) => {
    const x = Math.random() * 2 - 1, y = time.elapsed + Math.random() * 10;
    results.get().values = [
        Math.abs(x), Math.acos(x), Math.acosh(y + 1), Math.asin(x), Math.asinh(y), Math.atan(y), Math.atan2(x, y), Math.atanh(x),
        Math.cbrt(y), Math.ceil(y), Math.clz32(y), Math.cos(y), Math.expm1(x), Math.floor(y), Math.fround(y),
        Math.hypot(x, y), Math.imul(y, 7), Math.log(y), Math.log10(y), Math.log1p(y), Math.log2(y), Math.max(x, y), Math.min(x, y),
        Math.round(y), Math.sign(x), Math.sin(y), Math.sqrt(y), Math.tan(y), Math.trunc(y), x * y + x, y % x,
        Math.exp(y), Math.pow(y, x), y ** x, Math.sinh(y), Math.cosh(y), Math.tanh(x), Math.sin(y * 1e12), (y * 1e20) | 0, (x * 1e10) >>> 0, Math.round(x * 1e30),
    ];
}, { name: 'calculate' }));
