using static Baddie.Tests.Support;

namespace Baddie.Tests;

internal static class Garbage
{
    /// <summary>The first run grows the lists and meets each name. The second is the same, and is counted.</summary>
    public static void ATickAllocatesNothing()
    {
        using var sim = Sim.Parse("..............................\n..............................\n##############################");
        sim.AddController("slider", (ref Body body, ref int steps, in Intent intent) =>
        {
            steps++;
            body.Vx = intent.X * 6;
            body.X += body.Vx / 60;
            body.Footing = Footing.Ground;
        });
        var player = sim.AddPlayer(null, 20, 1);
        var slider = sim.AddEnemy("hunter", 0, 1, "controller = 'slider'");
        sim.AddEnemy(InProject("scenes/classics/brains/archer.toml"), 28, 1);
        var ferry = sim.AddMover([new(2, 0.25f), new(9, 0.25f)], 2, 0.25f, 2);
        sim.AddFitter("hero", 0.75f, 0.875f);
        Body[] bodies = [sim.GetActor(player).Body];
        var intents = new Intent[1];
        var actors = new List<Actor>();
        var events = new List<SimEvent>();
        var missiles = new List<Missile>();
        var movers = new List<Mover>();
        var pushes = new List<Push>();
        var lines = new List<Line>();
        var saved = Array.Empty<byte>();
        var start = sim.Snapshot();
        var allocated = new long[2];
        var seen = (Events: 0, Missiles: 0);
        for (var run = 0; run < 2; run++)
        {
            sim.Restore(start);
            var before = GC.GetAllocatedBytesForCurrentThread();
            for (var tick = 0; tick < 240; tick++)
            {
                sim.Press(player, new Intent { Jump = true });
                sim.Signal(null, "tick");
                sim.SetMemory(slider, tick);
                sim.ReportMover(ferry, 3, 0.25f);
                sim.FeedFitter("hero", new PlayStep { Time = tick });
                sim.Think(bodies, intents);
                sim.Step();
                seen.Events += sim.GetEvents(events).Count;
                seen.Missiles += sim.GetMissiles(missiles).Count;
                sim.GetActors(actors);
                sim.GetMovers(movers);
                sim.GetPushes(pushes);
                sim.GetLines("route", lines);
                _ = (sim.GetInfo(), sim.GetActor(slider), sim.GetFighter(slider), sim.GetOverrides(slider));
                var length = sim.Snapshot(ref saved);
                sim.Restore(saved.AsSpan(0, length));
            }
            allocated[run] = GC.GetAllocatedBytesForCurrentThread() - before;
        }
        Expect(allocated[0] > 0 && seen.Events > 0 && seen.Missiles > 0);
        Equal(0, allocated[1]);
    }
}
