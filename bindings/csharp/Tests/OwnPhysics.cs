using static Baddie.Tests.Support;

namespace Baddie.Tests;

/// <summary>A game that moves its own bodies: step functions and fitting.</summary>
internal static class OwnPhysics
{
    public static void MemoryIsHandedOverAndKept()
    {
        using var sim = Sim.Parse(Room, "tile_size = 32");
        sim.AddController("odometer", (ref Body body, ref long ticks, in Intent _) => body.X = ++ticks);
        var player = sim.AddPlayer(null, 1, 1, "controller = 'odometer'");
        sim.SetMemory(player, 100L);
        sim.Step();
        GC.Collect();
        sim.Step();
        Equal(102, sim.GetActor(player).Body.X);
        Refuses(Status.Invalid, () => sim.SetMemory(player, 100), "give the 8");
    }

    public static void AnExceptionInAStepFunctionLeavesNoTrace()
    {
        var sound = Chase(failingCall: -1);
        for (var failingCall = 0; failingCall < sound.Calls; failingCall += sound.Calls / 20)
        {
            Expect(Chase(failingCall).End.SequenceEqual(sound.End));
        }
    }

    public static void ABodyIsFittedToPlay()
    {
        using var sim = Sim.Parse(string.Concat(Enumerable.Repeat("#..............#\n", 6)) + "################");
        var player = sim.AddPlayer(null, 7, 5, "body = { run_speed = 5.5 }");
        sim.AddFitter("hero", sim.GetActor(player).Width, sim.GetActor(player).Height);
        Refuses(Status.Unfit, () => sim.FitBody("hero"));
        var chance = new Random(1);
        var intent = default(Intent);
        for (var tick = 0; tick < 1200; tick++)
        {
            intent = tick % 25 == 0 ? new Intent { X = chance.Next(-1, 2), Jump = chance.Next(5) < 2 } : intent;
            var body = sim.GetActor(player).Body;
            sim.FeedFitter("hero", new PlayStep { Time = tick / 60.0, X = body.X, Y = body.Y, Intent = intent });
            sim.Press(player, intent);
            sim.Step();
        }
        var fit = sim.FitBody("hero");
        Expect(fit.TickRate == 60 && fit.IsSteady && fit.Error < 0.1);
        Expect(sim.GetBodyFile("hero").Contains("run_speed = 5.5") && sim.GetBodyFile("hero").EndsWith('\n'));
        sim.AddEnemy("hunter", 1, 5, "fitter = 'hero'");
        sim.RemoveFitter("hero");
        Refuses(Status.BadHandle, () => sim.GetBodyFile("hero"));
        sim.Press(player, default);
        sim.RunUntil(EventKind.Caught);
    }

    private static (byte[] End, int Calls) Chase(int failingCall)
    {
        var calls = 0;
        using var sim = Sim.Parse(Room);
        sim.AddPlayer(null, 9, 1);
        sim.AddController("slider", (ref Body body, in Intent intent) =>
        {
            body.Vx = calls++ == failingCall ? throw new TimeoutException("on purpose") : intent.X * 6;
            body.X += body.Vx / 60;
            body.Footing = Footing.Ground;
        });
        void Run()
        {
            if (sim.GetActors().Count == 1)
            {
                sim.AddEnemy("hunter", 0, 1, "controller = 'slider'");
            }
            sim.RunUntil(EventKind.Caught);
        }
        if (failingCall >= 0)
        {
            Throws<TimeoutException>(Run, "on purpose");
        }
        Run();
        return (sim.Snapshot(), calls);
    }
}
