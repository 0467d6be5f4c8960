// Runs every test. A test framework would need a package feed, and this needs none.
using System.Reflection;
using Baddie.Tests;

var suites = new[] { typeof(Package), typeof(Calls), typeof(OwnPhysics), typeof(Mistakes), typeof(Garbage) };
var tests = suites.SelectMany(suite => suite.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToList();
var failures = 0;
foreach (var test in tests)
{
    try
    {
        test.Invoke(null, null);
    }
    catch (TargetInvocationException failure)
    {
        failures++;
        Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}");
    }
}
Console.WriteLine($"{tests.Count - failures} passed, {failures} failed");
return failures;
