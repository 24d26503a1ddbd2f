// Draws the flag's grid, anew in every frame. It needs iOS 13.
#import <UIKit/UIKit.h>

#include "flag.h"

static void check(CrumpleResult result) {
    if (result == CRUMPLE_OK) return;
    [NSException raise:NSInternalInconsistencyException format:@"%s", crumple_last_error()];
}

@interface FlagController : UIViewController
@end

@implementation FlagController {
    Flag _flag;
    float _points[FLAG_POINTS][3];
    CAShapeLayer *_grid;
    CADisplayLink *_clock;
}

- (void)viewDidLoad {
    [super viewDidLoad];
    _grid = [CAShapeLayer layer];
    _grid.strokeColor = UIColor.redColor.CGColor;
    self.view.backgroundColor = UIColor.whiteColor;
    [self.view.layer addSublayer:_grid];
}

- (void)viewDidAppear:(BOOL)animated {
    [super viewDidAppear:animated];
    check(flag_create(&_flag));
    _clock = [CADisplayLink displayLinkWithTarget:self selector:@selector(drawFrame:)];
    [_clock addToRunLoop:NSRunLoop.mainRunLoop forMode:NSRunLoopCommonModes];
}

- (void)viewDidDisappear:(BOOL)animated {
    [super viewDidDisappear:animated];
    if (!_clock) return;
    [_clock invalidate];
    _clock = nil;
    check(crumple_world_destroy(_flag.world));
}

- (CGPoint)onScreen:(int)point {
    const CGSize size = self.view.bounds.size;
    const CGFloat scale = MIN(size.width, size.height) / 2;
    return CGPointMake(size.width / 2 + scale * (_points[point][0] - 0.75),
                       size.height / 2 - scale * (_points[point][1] + 0.6));
}

- (void)drawFrame:(CADisplayLink *)clock {
    const float dt = (float)(clock.targetTimestamp - clock.timestamp);
    check(flag_advance(_flag, dt, &_points[0][0], FLAG_POINTS));

    UIBezierPath *path = [UIBezierPath bezierPath];
    for (int point = 0; point < FLAG_POINTS; point++) {
        if (point % FLAG_COLUMNS > 0) {
            [path moveToPoint:[self onScreen:point - 1]];
            [path addLineToPoint:[self onScreen:point]];
        }
        if (point >= FLAG_COLUMNS) {
            [path moveToPoint:[self onScreen:point - FLAG_COLUMNS]];
            [path addLineToPoint:[self onScreen:point]];
        }
    }
    _grid.path = path.CGPath;
}
@end

@interface SceneDelegate : UIResponder <UIWindowSceneDelegate>
@property(nonatomic, strong) UIWindow *window;
@end

@implementation SceneDelegate
- (void)scene:(UIScene *)scene
    willConnectToSession:(UISceneSession *)session
                 options:(UISceneConnectionOptions *)options {
    self.window = [[UIWindow alloc] initWithWindowScene:(UIWindowScene *)scene];
    self.window.rootViewController = [FlagController new];
    [self.window makeKeyAndVisible];
}
@end

@interface AppDelegate : UIResponder <UIApplicationDelegate>
@end

@implementation AppDelegate
@end

int main(int count, char **arguments) {
    @autoreleasepool {
        return UIApplicationMain(count, arguments, nil, NSStringFromClass(AppDelegate.class));
    }
}
