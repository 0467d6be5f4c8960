// C#'s side of the benchmark in crates/baddie-c/examples/crowd.rs.
using System.Diagnostics;
using Baddie;

const int Ticks = 420;

using var sim = Open(args[1]);
using var twin = args[0] == "think" ? Open(args[1]) : null;
var actors = sim.GetActors();
var bodies = new Body[actors.Count];
var intents = new Intent[actors.Count];
var times = new List<long>();
for (var tick = 0; tick < Ticks; tick++)
{
    twin?.GetActors(actors).ConvertAll(actor => actor.Body).CopyTo(bodies);
    var started = Stopwatch.GetTimestamp();
    if (twin != null)
    {
        sim.Think(bodies, intents);
    }
    else
    {
        sim.Step();
    }
    times.Add((long)Stopwatch.GetElapsedTime(started).TotalNanoseconds);
    twin?.Step();
}
times.ForEach(Console.WriteLine);
Console.WriteLine(sim.GetInfo().Hash);

static Sim Open(string rows)
{
    var sim = Sim.Parse(rows);
    foreach (var spawn in sim.GetSpawns())
    {
        _ = spawn.IsPlayer ? sim.AddPlayer(null, spawn.Column, spawn.Row) : sim.AddEnemy("hunter", spawn.Column, spawn.Row);
    }
    return sim;
}
